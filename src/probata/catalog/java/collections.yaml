# Collections, optionals, streams, functions and settings.
version: 1

calls:
  - {names: "java.util.{ArrayList,LinkedList,ArrayDeque,Vector,Stack,concurrent.CopyOnWriteArrayList}", op: list}
  - {names: "java.util.{HashSet,LinkedHashSet,TreeSet,List.copyOf,Set.copyOf,Arrays.stream,Collections.list}", op: list}
  - {names: "java.util.{HashMap,LinkedHashMap,TreeMap,Hashtable,concurrent.ConcurrentHashMap}", op: mapping}
  - {names: "java.util.Arrays.asList", when: {1: [absent]}, passes: [0]}
  - names:
      - java.util.{Arrays.asList,List.of,Set.of,stream.Stream.of,Collections.singleton,Collections.singletonList}
      - java.util.Optional.{of,ofNullable}
      - com.google.common.collect.{ImmutableList.of,ImmutableSet.of,Lists.newArrayList,Sets.newHashSet}
    op: itself
    operands: ["[*]"]
  - {names: ["java.util.Map.{of,entry}", java.util.Collections.singletonMap], op: pairs}
  - names:
      - java.util.{Objects.requireNonNull,Map.copyOf,Arrays.copyOf,Arrays.copyOfRange}
      - java.util.Collections.{unmodifiable,synchronized}{List,Set,Map,Collection}
      - "*.{clone,toArray,toList,iterator,elements,stream,parallelStream,distinct,findFirst,findAny}"
    op: itself
  - {names: ["*.{sorted,skip,limit,subList,reversed}"], op: list}
  - {names: ["java.util.Collections.{sort,reverse,shuffle}", java.util.Arrays.sort], op: reorder, operands: [0]}
  - {names: "*.sort", op: reorder}

  - {names: "*.{add,addElement,addLast,offer,push}", op: append}
  - {names: "*.{add,addFirst}", op: insert}
  - {names: "*.addAll", op: extend}
  - {names: "*.{put,set,setProperty}", op: put}
  - {names: "*.putIfAbsent", op: set-default}
  - {names: "*.putAll", op: update}
  - {names: "*.{get,getOrDefault,elementAt}", op: get}
  - {names: "*.{get,getOrDefault,elementAt}", passes: [self, 1]}
  - {names: "*.remove", when: {0: [given]}, op: pop}
  - {names: "*.{next,nextElement,pop,poll,take,getLast,orElse}", op: element}
  - {names: "*.{orElseThrow,orElseGet}", op: element, operands: [self]}
  - {names: "*.getFirst", passes: [self]}
  - {names: "*.{keySet,keys}", op: keys}
  - {names: "*.values", op: values}
  - {names: "*.entrySet", op: items}
  - {names: "*.getKey", when: {0: [absent]}, op: itself, operands: [self.0]}
  - {names: "*.getValue", when: {0: [absent]}, op: itself, operands: [self.1]}

  # Functions.
  - {names: "*.{map,flatMap,mapToObj,ifPresent}", callback: {function: 0, each: self}}
  - {names: "*.filter", op: list}
  - {names: "*.collect", passes: [self]}
  - {names: "*.{apply,accept,test,run,call}", callback: {function: self, arguments: 0..}}

  # The project's own `.properties` files give constants.
  - {names: java.util.Properties, passes: []}
  - {names: "java.util.Properties.load{,FromXML}", passes: [0], fills: self}
  - {names: java.util.ResourceBundle.getBundle, passes: [], returns: java.util.ResourceBundle}
  - names: &settings
      - java.util.{Properties.getProperty,ResourceBundle.getString}
      - org.springframework.core.env.Environment.get{,Required}Property
      - org.springframework.beans.factory.annotation.Value
    op: setting
  - {names: *settings, passes: [self, 1]}
