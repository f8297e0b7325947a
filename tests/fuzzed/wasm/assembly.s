f:
	.functype	f () -> ()
	i32.select
	end_block
	end_function
