# Collections, LINQ, tasks and settings.
version: 1

aliases:
  Microsoft.Extensions.Configuration.{IConfigurationRoot,IConfigurationSection,ConfigurationManager}: Microsoft.Extensions.Configuration.IConfiguration
  Microsoft.Extensions.Caching.Distributed.IDistributedCache: Microsoft.Extensions.Caching.Memory.IMemoryCache

calls:
  - names: "*.{ToList,ToArray,ToHashSet,ToImmutableList,ToImmutableArray,ToImmutableHashSet,ToFrozenSet,ToFrozenDictionary,AsReadOnly,AsEnumerable,AsQueryable,AsParallel,Cast,OfType,Distinct,Clone,ToListAsync,ToArrayAsync}"
    op: itself
  - {names: "*.{OrderBy,OrderByDescending,ThenBy,ThenByDescending,Order,Skip,SkipWhile,SkipLast,Take,TakeWhile,TakeLast,DistinctBy,Except,Intersect,GetRange}", op: list}
  - {names: "*.{Sort,Reverse}", op: list}
  - {names: "*.{Concat,Union}", op: concatenate, operands: [self, 0]}
  - {names: [System.Array.Empty, System.Linq.Enumerable.Empty], op: list}
  - {names: System.Array.Copy, passes: [0], fills: 1}

  - {names: "*.{Add,TryAdd}", when: {1: [given]}, op: put}
  - {names: "*.{Add,AddLast,Enqueue,Push}", op: append}
  - {names: "*.{Insert,AddFirst}", op: insert}
  - {names: "*.{AddRange,UnionWith}", op: extend}
  - {names: "*.{GetValueOrDefault,ElementAt,ElementAtOrDefault,TryGetValue<out>}", when: {0: [given]}, op: get}
  - {names: "*.{GetValueOrDefault,ElementAt,ElementAtOrDefault,TryGetValue<out>}", passes: [self, 1]}
  - {names: "*.TryGetValue", op: contains, operands: [self, 0]}
  - {names: "*.RemoveAt", op: pop}
  - {names: "*.<Keys>", op: keys}
  - {names: "*.<Values>", op: values}
  - {names: "*.<Entries>", op: items}

  # The operators that are given a function.
  - {names: "*.{Where,FindAll}", op: filter}
  - {names: "*.{Where,FindAll}", op: itself}
  - {names: &one "*.{First,Last,Single}{,OrDefault}{,Async}", op: first}
  - {names: [*one, "*.{Dequeue,Pop,Peek,TryDequeue<out>,TryPop<out>,TryPeek<out>,MinBy,MaxBy}"], op: element, operands: [self]}
  - {names: "*.{Any,Exists}", op: some}
  - {names: "*.{All,TrueForAll}", op: every}
  - {names: "*.{Any,All}{,Async}", passes: []}
  - {names: "*.{Select,SelectMany,ConvertAll,ForEach}", callback: {function: 0, each: self}}
  - {names: System.Threading.Tasks.Parallel.ForEach, callback: {function: -1, each: 0}}

  # A task, a lazy value and a nullable stand for what they hold.
  - {names: ["System.Threading.Tasks.{Task,ValueTask}.FromResult", System.Threading.Tasks.ValueTask], op: itself}
  - {names: [System.Threading.Tasks.Task.Run, System.Threading.Tasks.Task.Factory.StartNew, System.Lazy], callback: {function: 0}}

  # What is found by a key is not that key.
  - {names: "Microsoft.Extensions.Configuration.IConfiguration.{[],<any>}", passes: []}
  - {names: &cached "{Microsoft.Extensions.Caching.Memory.IMemoryCache,*}.GetOr{Create,Set}{,Async}", when: {2: [a function]}, callback: {function: 2}}
  - {names: *cached, when: {1: [a function]}, callback: {function: 1}}
  - {names: Microsoft.Extensions.Caching.Memory.IMemoryCache.<any>, passes: []}
  - {names: "Microsoft.Extensions.Localization.IStringLocalizer.[]", passes: ["*"]}
  - {names: "*.Get{,Required}{,Keyed}Service", passes: []}
  - {names: AutoMapper.IMapper.Map, op: itself, operands: [0]}
