# Functions that answer HTTP requests on AWS Lambda and Netlify.
version: 1
aliases:
  "aws-lambda.{APIGatewayProxyEvent,APIGatewayProxyEventV2,APIGatewayEvent,ALBEvent,LambdaFunctionURLEvent}": aws-lambda.Request
  "@netlify/functions.HandlerEvent": aws-lambda.Request
attributes:
  - {names: "aws-lambda.Request.{body,headers,multiValueHeaders,cookies,rawPath,rawQueryString}", source: remote}
  - {names: "{aws-lambda.Request,*}.{queryStringParameters,multiValueQueryStringParameters,pathParameters}", source: remote}
entries:
  - {id: lambda, takes: [aws-lambda.Request], signature: [event, context]}
  - {id: lambda-typed, takes: [aws-lambda.Request], signature: [event], imports: aws-lambda}
  - {id: lambda-placed, takes: [aws-lambda.Request], signature: [event], files: '(?i)handler|lambda|(^|/)functions/'}
