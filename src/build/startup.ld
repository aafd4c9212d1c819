/* Puts the code that a server runs until its first tool call side by side.

   Linux maps a program in 64 kB around each page that is touched. This code is 320 kB, but spread over the whole binary
   it made 2 MB resident. The patterns match parts of mangled names. One that stops matching costs only memory, which
   `tests/bench/run` measures. */

SECTIONS {
  .text.first : {
    /* Ours: the command line, MCP, and the tools' schemas. */
    *(.text.main .text.*inspector4main* .text.*inspector3mcp* .text.*inspector..mcp* .text.*inspector4json[3-6]*)
    *(.text.*..json..tokens* .text.*4util5order*)
    *(.text.*3cli5parse* .text.*3cli5table* .text.*3cli5serve* .text.*3cli7network* .text.*3cli7program*)
    *(.text.*3cli9inspector4main* .text.*3cli9inspector5setup* .text.*3cli9inspector10run_server*)
    *(.text.*inspector3url* .text.*inspector..url..host* .text.*Settings3new* .text.*ExtraRoots* .text.*Inspector3new*)
    *(.text.*5tools3all* .text.*5tools5table* .text.*table..Report* .text.*content6fields*)

    /* The libraries that those use. */
    *(.text.*6lexopt* .text.*10serde_json* .text.*serde_json..* .text.*indexmap* .text.*RawTableInner*)
    *(.text._R*3std* .text._R*4core3fmt* .text._R*4core3str* .text._R*5alloc* .text._R*memchr* .text._R*___rust*)
    *(.text._R*4core3num* .text._R*4core3net* .text._R*4core3ffi* .text._R*4core5slice3cmp* .text._R*5slice5index*)
    *(.text._ZN3std* .text._ZN4core3str* .text.*core..str..pattern* .text._ZN4core4hash* .text.*core..hash..sip*)
    *(.text._ZN4core3ptr* .text._ZN5alloc[3-7][a-z]* .text.*alloc..vec..* .text.*6FnOnce* .text.*GenericShunt*)
    *(.text.*flatten* .text.*slice..iter..Iter* .text.*dying_next* .text.*9vec_deque*)
    *(.text.*OPENSSL_cpuid_setup .text.*CRYPTO_STATIC_MUTEX* .text.*library_init .text.*rand_thread_local_state*)
    *(.text.unlikely.*reserve_rehash* .text.unlikely.*raw_vec* .text.unlikely.*3std*)
    *libc.a:*(.text .text.*)
  }
} INSERT BEFORE .text;
