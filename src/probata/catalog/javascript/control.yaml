# Libraries for promises and callbacks: Bluebird, Q, pify and Async.
version: 1

aliases:
  "{bluebird,when/node,promise}.{promisify,lift,denodeify}": util.promisify
  "{q.denodeify,q.nfbind,q.nbind,pify,thenify,thunkify,denodeify,es6-promisify,es6-promisify.promisify}": util.promisify
  "{util:promisify,promisify-node,universalify.fromCallback,bluebird.promisifyAll,thenify-all}": util.promisify
  "{bluebird,q}.{resolve,all}": builtins.Promise.resolve
  child_process.execAsync: child_process.exec
  child_process.execFileAsync: child_process.execFile
  neo-async: async

calls:
  - {names: "q.{nfcall,fcall,try}", callback: {function: 0, arguments: 1..}}
  - {names: "q.{nfapply,fapply}", callback: {function: 0, spread: 1}}
  - {names: async.apply, op: partial}
  - names:
      - async.{each,forEach,eachOf,forEachOf,map,concat,filter,reject,detect,some,every}{,Series}
      - bluebird.{each,map,mapSeries,filter}
    callback: {function: 1, each: 0}
  - {names: "async.{each,forEach,eachOf,forEachOf,map,concat,filter}Limit", callback: {function: 2, each: 0}}
