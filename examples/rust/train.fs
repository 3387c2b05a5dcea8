: fibonacci 1 over < if dup 1 - fibonacci swap 2 - fibonacci + then ;
: step dup 2 mod if 3 * 1 + else 2 / then ;
: collatz begin step 0 @ 1 + 0 ! dup 1 = until drop ;
24 fibonacci .
1 begin 1 + dup collatz dup 2000 = until drop 0 @ .
