"ab":
	movl %edi, %eax
	retq
