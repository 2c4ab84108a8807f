# Celery. A task runs with what it is sent, and one that is bound is given itself first.
version: 1

calls:
  - {names: celery.Celery, passes: []}
  - {names: [celery.shared_task, celery.Celery.task, "*.task"], only: {bind: [true]}, passes: [], returns: celery.Binding}
  - {names: celery.Binding.(), op: partial, operands: [0, self]}
  - names: "*.{delay_on_commit,s,si}"
    callback: {function: self, arguments: 0.., keywords: "**"}
  - names: "*.{apply_async,apply_async_on_commit}"
    when: {args: [given]}
    only: {0|func: [absent]}
    callback: &sent {function: self, spread: args, keywords: kwargs}
  - {names: "*.{apply_async,apply_async_on_commit}", when: {kwargs: [given]}, only: {0|func: [absent]}, callback: *sent}
