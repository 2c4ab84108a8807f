# The C library's strings, formatting and numbers, with their wide forms and those of BSD, Windows and GLib.
version: 1

aliases:
  "libc.{wcscpy,stpcpy,lstrcpy,_tcscpy,g_stpcpy,strncpy,wcsncpy,stpncpy,strlcpy,g_strlcpy,wmemcpy,memcpy,memmove,mempcpy,mbstowcs,wcstombs}": libc.strcpy
  "libc.{wcscat,lstrcat,_tcscat,strncat,wcsncat,strlcat,g_strlcat}": libc.strcat
  "libc.{wcsdup,_strdup,_wcsdup,strndup,strdupa,strndupa,g_strdup,g_strndup}": libc.strdup
  "libc.{vsprintf,wsprintf,asprintf,vasprintf,g_sprintf}": libc.sprintf
  "libc.{vsnprintf,_snprintf,_vsnprintf,swprintf,vswprintf,_snwprintf,_vsnwprintf,g_snprintf,g_vsnprintf}": libc.snprintf
  "libc.{sprintf_s,vsprintf_s,swprintf_s,StringCchPrintf,StringCbPrintf}": libc.snprintf
  "libc.{vprintf,wprintf,vwprintf,warn,warnx,vwarn,vwarnx,g_print,g_printerr}": libc.printf
  "libc.{vfprintf,fwprintf,vfwprintf,dprintf,vdprintf,syslog,vsyslog}": libc.fprintf

calls:
  - {names: libc.strcpy, op: same, operands: [1], overwrites: 0, returns: self}
  - {names: "libc.{str,wcs}{,n}cpy_s", op: same, operands: [2], overwrites: 0}
  - {names: libc.strcat, op: adjoin, operands: [0, 1], overwrites: 0, returns: self}
  - {names: "libc.{str,wcs}{,n}cat_s", op: adjoin, operands: [0, 2], overwrites: 0}
  - {names: libc.strdup, op: same, operands: [0]}
  - {names: libc.g_strconcat, op: adjoin}
  - {names: ["libc.{,w}memset", "libc.{bzero,explicit_bzero}"], passes: [], overwrites: 0}
  - {names: "libc.{malloc,calloc,alloca,free,g_malloc,g_malloc0,g_free,strerror}", passes: []}
  - {names: "libc.{,g_}realloc", op: itself}

  # A format is a sink of its own, wherever the text goes.
  - {names: libc.printf, sink: {printf-injection: 0}, passes: []}
  - {names: libc.fprintf, sink: {printf-injection: 1}, passes: []}
  - {names: "libc.{,v}err{,x}", sink: {printf-injection: 1}, exits: true}
  - {names: libc.sprintf, sink: {printf-injection: 1}, op: printf, operands: [1..], overwrites: 0}
  - {names: libc.snprintf, sink: {printf-injection: 2}, op: printf, operands: [2..], overwrites: 0}
  - {names: "libc.g_strdup_{,v}printf", sink: {printf-injection: 0}, op: printf}
  - {names: "libc.{puts,fputs,putchar,fputc,fwrite,write,send,perror,fflush,fclose,close}", passes: []}

  - {names: ["libc.{str,wcs}{len,nlen,spn,cspn}"], op: length}
  - {names: "libc.{strchr,strstr,strcasestr,strpbrk,memchr,index,wcschr,wcsstr,wcspbrk}", op: part, operands: [0]}
  - {names: "libc.{strrchr,wcsrchr,strtok,strtok_r,strtok_s,wcstok,strsep}", op: part, operands: [0]}
  - {names: "libc.{strrchr,wcsrchr}", only: {1: [/]}, effect: {removes: '[/]', note: keeps only the last part of the path}}
  - {names: "libc.{tolower,toupper,towlower,towupper,g_strstrip,g_strchomp}", op: same}
  - {names: "libc.{strncmp,wcsncmp,strncasecmp,memcmp,regcomp}", passes: []}
  - {names: libc.<equals>, op: equals}
  - {names: libc.<starts-with>, op: starts-with}
  - {names: libc.<contains>, op: contains}
  - {names: libc.<contains-any>, op: contains-any}
  - {names: libc.g_str_has_prefix, op: starts-with}
  - names: libc.<dots>
    guard: {mark: conditional, detail: [path-traversal], holds: on-return, note: stands for code that looks for dots among its characters}
  - {names: libc.<replaced>, op: same, effect: {mark: conditional, note: stands for a loop that replaces some of its characters}}
  - {names: "libc.{is,isw,g_ascii_is}{alnum,alpha,digit,xdigit,upper,lower}", guard: {admits: '[A-Za-z0-9]', note: admits no punctuation or spaces}}

  - names: ["libc.{ato{i,l,ll,f},{str,wcs}to{l,ll,ul,ull,d,f,imax,umax},strtonum}", "libc.{inet_ntoa,inet_addr}"]
    effect: &no-free-text {mark: safe, note: turns it into a value that holds no free text}
  - {names: libc.inet_ntop, passes: [], overwrites: 2}
  - {names: libc.inet_pton, guard: {admits: '[0-9a-fA-F.:]', arg: 1, note: admits only an address}}
  - {names: "libc.{exit,_exit,_Exit,abort,longjmp,siglongjmp,pthread_exit,ExitProcess}", exits: true}
