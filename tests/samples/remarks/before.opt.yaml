--- !Passed
Pass:            inline
Name:            Inlined
DebugLoc:        { File: loop.cpp, Line: 6, Column: 40 }
Function:        _ZN4grid4fillEPiPKii
Args:
  - String:          ''''
  - Callee:          _ZN4gridL5scaleEi
    DebugLoc:        { File: loop.cpp, Line: 3, Column: 0 }
  - String:          ''' inlined into '''
  - Caller:          _ZN4grid4fillEPiPKii
    DebugLoc:        { File: loop.cpp, Line: 5, Column: 0 }
  - String:          ''''
  - String:          ' with '
  - String:          '(cost='
  - Cost:            '-15030'
  - String:          ', threshold='
  - Threshold:       '337'
  - String:          ')'
  - String:          ' at callsite '
  - String:          fill
  - String:          ':'
  - Line:            '1'
  - String:          ':'
  - Column:          '40'
  - String:          ';'
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: loop.cpp, Line: 12, Column: 40 }
Function:        _ZN4grid3sumEPKiS1_i
Args:
  - Callee:          _ZN4grid6weightEi
  - String:          ' will not be inlined into '
  - Caller:          _ZN4grid3sumEPKiS1_i
    DebugLoc:        { File: loop.cpp, Line: 9, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: loop.cpp, Line: 12, Column: 59 }
Function:        _ZN4grid3sumEPKiS1_i
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: loop.cpp, Line: 12, Column: 59 }
Function:        _ZN4grid3sumEPKiS1_i
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Missed
Pass:            gvn
Name:            LoadClobbered
DebugLoc:        { File: loop.cpp, Line: 12, Column: 59 }
Function:        _ZN4grid3sumEPKiS1_i
Args:
  - String:          'load of type '
  - Type:            i32
  - String:          ' not eliminated'
  - String:          ' because it is clobbered by '
  - ClobberedBy:     call
    DebugLoc:        { File: loop.cpp, Line: 12, Column: 40 }
...
--- !Missed
Pass:            gvn
Name:            LoadClobbered
DebugLoc:        { File: loop.cpp, Line: 12, Column: 59 }
Function:        _ZN4grid3sumEPKiS1_i
Args:
  - String:          'load of type '
  - Type:            i32
  - String:          ' not eliminated'
  - String:          ' because it is clobbered by '
  - ClobberedBy:     call
    DebugLoc:        { File: loop.cpp, Line: 12, Column: 40 }
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: loop.cpp, Line: 12, Column: 59 }
Function:        _ZN4grid3sumEPKiS1_i
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Passed
Pass:            loop-vectorize
Name:            Vectorized
DebugLoc:        { File: loop.cpp, Line: 6, Column: 3 }
Function:        _ZN4grid4fillEPiPKii
Args:
  - String:          'vectorized '
  - String:          ''
  - String:          'loop (vectorization width: '
  - VectorizationFactor: '4'
  - String:          ', interleaved count: '
  - InterleaveCount: '2'
  - String:          ')'
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeLibcall
DebugLoc:        { File: loop.cpp, Line: 12, Column: 40 }
Function:        _ZN4grid3sumEPKiS1_i
Args:
  - String:          'loop not vectorized: '
  - String:          call instruction cannot be vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantVectorizeInstruction
DebugLoc:        { File: loop.cpp, Line: 12, Column: 3 }
Function:        _ZN4grid3sumEPKiS1_i
Args:
  - String:          'loop not vectorized: '
  - String:          instruction cannot be vectorized
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: loop.cpp, Line: 12, Column: 3 }
Function:        _ZN4grid3sumEPKiS1_i
Args:
  - String:          loop not vectorized
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: loop.cpp, Line: 12, Column: 59 }
Function:        _ZN4grid3sumEPKiS1_i
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
--- !Missed
Pass:            licm
Name:            LoadWithLoopInvariantAddressInvalidated
DebugLoc:        { File: loop.cpp, Line: 12, Column: 59 }
Function:        _ZN4grid3sumEPKiS1_i
Args:
  - String:          failed to move load with loop-invariant address because the loop may invalidate its value
...
