# The standard library's `Option`, `Result`, pointers, iterators and collections, with the runtimes that run tasks.
version: 1

aliases:
  "{core,alloc}": std
  std.option.Option: Option
  std.boxed.Box: Box
  std.vec.Vec: Vec
  std.string.String: String
  "std.convert.{Into,AsRef}": Into
  AsRef: Into
  "std.{sync.{Arc,Weak,Mutex,RwLock,OnceLock},rc.Rc,cell.{Cell,RefCell,OnceCell},pin.Pin}": Box
  "{tokio.sync.{Mutex,RwLock,OnceCell},parking_lot.{Mutex,RwLock},once_cell.sync.OnceCell,arc_swap.ArcSwap}": Box
  "{std.sync.LazyLock,std.cell.LazyCell,once_cell.sync.Lazy}": Lazy
  "{std.collections.{HashMap,BTreeMap},indexmap.IndexMap,ahash.AHashMap}": Map
  "{std.collections.{VecDeque,HashSet,BTreeSet},smallvec.SmallVec}": Vec
  "{futures,futures_util}.future": std.future
  "std.future.{Ready,BoxFuture,LocalBoxFuture}": std.future.Future
  rocket.tokio: tokio

types:
  - {names: [Option, Result, Box, Lazy, Into, std.borrow.Cow, std.future.Future], wraps: true}
  - {names: <checked>, wraps: true, checks: true}
  - {names: struct, validates: true}
  - {names: ["{i,u}{8,16,32,64,128,size}", "f{32,64}", "std.num.NonZero{I,U}{8,16,32,64,128,size}", enum], narrow: true}
  - {names: bool, narrow: true, verdict: true}
  - names:
      - "{uuid,sqlx.types,rocket.serde.uuid}.Uuid"
      - "{ulid.Ulid,bson.oid.ObjectId,rust_decimal.Decimal}"
      - chrono.{DateTime,NaiveDate,NaiveTime,NaiveDateTime,Duration}
      - time.{Date,Time,OffsetDateTime,PrimitiveDateTime,Duration}
      - std.time.{Duration,SystemTime}
    narrow: true
  - {names: "std.net.{IpAddr,Ipv4Addr,Ipv6Addr,SocketAddr}", admits: '[\w.:%\[\]]'}

calls:
  - {names: [Some, Ok, "Box.{new,pin,clone,from,into_inner}", "std.borrow.Cow.{Borrowed,Owned,from}", "std.future.{ready,ok}", "std.mem.{take,replace}"], op: itself}
  - {names: [std.future.err, Err], op: nothing}
  - names: [<async>, Lazy.new, std.thread.spawn, "tokio.task.{spawn_blocking,block_in_place}", actix_web.web.block]
    op: run
  - {names: "*.{get_or_init,get_or_try_init,then}", op: run}
  - {names: ["tokio.{,task.}spawn", "tokio.task.spawn_local", actix_web.rt.spawn], op: itself}
  - {names: tokio.time.timeout, op: last}
  - {names: "tokio.{,try_}join!", op: record}
  - {names: ["*.<is>", drop, std.mem.drop], passes: []}
  - {names: [std.process.exit, std.process.abort], exits: true}

  # What gives the same value, or says only what its failure is.
  - names: "*.{clone,borrow,borrow_mut,deref,deref_mut,into_inner,get_ref,lock,read,write,blocking_read,blocking_write,boxed,boxed_local,transpose,flatten,take,unwrap_or_default,into_owned,as_slice,to_vec}"
    only: {0: [absent]}
    op: itself
  - {names: "*.{map_err,ok_or,ok_or_else,context,with_context,wrap_err,inspect,inspect_err,instrument}", op: itself}
  # One of the project's own types may be turned into any other, by code that is not known here.
  - {names: "*.{into,try_into}", unless: {self: [struct]}, op: itself}
  - {names: "*.{map,and_then,filter_map,flat_map,is_some_and,is_ok_and,for_each,try_for_each,find_map,map_while}", op: transform}
  - {names: "*.map_or", only: {0: [false]}, op: transform, operands: [self, 1]}
  - {names: "*.{filter,find,take_while}", op: keep}
  - {names: "*.{or,or_else,unwrap_or_else}", op: otherwise}
  - {names: ["*.then_some", bool.then_some], op: last}

  - {names: "Vec.new", op: list}
  - {names: "Vec.{from,from_iter}", op: list}
  - {names: Vec.with_capacity, op: empty-list}
  - {names: "Map.{new,from,from_iter}", op: mapping}
  - {names: "*.{iter,iter_mut,into_iter,drain}", op: entries}
  - {names: "*.{collect,rev,peekable,skip,take,step_by,sorted,unique,by_ref,collect_vec,try_collect}", op: itself}
  - {names: "*.{keys,into_keys}", op: keys}
  - {names: "*.{values,values_mut,into_values}", op: values}
  - {names: "*.enumerate", op: enumerate}
  - {names: "*.zip", op: zip}
  - {names: "*.chain", op: concatenate}
  - {names: "*.{next,next_back,first,last,nth,peek,pop,pop_front,pop_back}", op: element, operands: [self]}
  - {names: "*.all", op: every}
  - {names: "*.any", op: some}
  - {names: "*.fold", op: fold, operands: [self, 1, 0]}
  - {names: "*.{push,push_back,push_str,write_str,extend_from_slice}", op: lengthen}
  - {names: "*.insert", when: {1: [given]}, op: put}
  - {names: "*.{insert,push_front}", when: {1: [absent]}, op: append}
  - {names: "*.{extend,append}", op: extend}
  - {names: "*.{get,get_mut,remove}", op: get}
  - {names: "*.{get,get_mut,remove,entry}", passes: [self]}
  - {names: "*.{contains,contains_key}", op: contains}
  - {names: "*.{len,count,is_empty,position,cmp,partial_cmp,sort,sort_by,sort_by_key,dedup,clear,reserve,flush}", passes: []}
