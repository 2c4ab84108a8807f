# AWS Lambda. An event is a request or a message, and nothing but its signature marks a handler.
version: 1

types:
  - {names: awslambda.Event, source: remote}

entries:
  - {id: aws-lambda, takes: [awslambda.Event], signature: [event, context]}
  - {id: aws-lambda-unused-context, takes: [awslambda.Event], signature: [event, _context]}
