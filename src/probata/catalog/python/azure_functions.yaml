# Azure Functions. In the first programming model, only the declared type of a parameter marks a handler.
version: 1

aliases:
  azure.functions.Blueprint: azure.functions.FunctionApp

parameters:
  - {names: req, imports: azure, type: azure.functions.HttpRequest}

attributes:
  - {names: "azure.functions.HttpRequest.{params,route_params,headers,form,files}", source: remote}
  - {names: azure.functions.HttpRequest.url, source: remote, url_start: true}

entries:
  - {id: azure-function, takes: [azure.functions.HttpRequest]}

calls:
  - {names: azure.functions.FunctionApp, passes: []}
  - {names: azure.functions.FunctionApp.route, route: {entry: azure-function, path: 0|route}}
  - {names: azure.functions.HttpRequest.get_body, source: remote}
  - {names: azure.functions.HttpRequest.get_json, source: remote, effect: {mark: structured}}
  - names: "azure.functions.{QueueMessage,ServiceBusMessage,EventHubEvent}.{get_body,get_json}"
    source: reply
  # A response is plain text unless it says otherwise.
  - {names: azure.functions.HttpResponse, when: {mimetype: ["~(?i)html|svg"]}, sink: {xss: 0|body}, shape: body}
  - {names: azure.functions.HttpResponse, sink: {open-redirect: headers.Location}, passes: []}
