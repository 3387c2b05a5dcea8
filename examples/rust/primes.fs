: strike dup begin over + 1 over ! 29999 over < until drop drop ;
: sieve 0 1 ! 2 begin dup @ 0 = if dup strike 1 @ 1 + 1 ! then 1 + dup 30000 = until drop 1 @ ;
: gcd dup if swap over mod gcd else drop then ;
sieve .
0 0 ! 1 begin dup 510510 gcd 0 @ + 0 ! 1 + dup 20000 = until drop 0 @ .
