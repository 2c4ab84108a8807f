# NestJS. A parameter's decorator is called for the parameter's value.
version: 1

aliases:
  "@nestjs/common": nest

entries:
  - {id: nest, responds: xss}

calls:
  - {names: "nest.{Get,Post,Put,Patch,Delete,Head,Options,All}", route: {entry: nest, path: 0}}
  - {names: "nest.{Param,Headers,HostParam,UploadedFile,UploadedFiles}", source: remote}
  - {names: ["nest.{Query,Body}", "@nestjs/graphql.Args", "@nestjs/websockets.MessageBody"], source: remote, effect: {mark: structured}}
  - names: "nest.{Param,Query,Body}"
    when: {1..: [nest.ParseIntPipe, nest.ParseFloatPipe, nest.ParseBoolPipe, nest.ParseUUIDPipe, nest.ParseEnumPipe]}
    effect: {mark: safe, note: fails on any free text}
  - {names: "nest.{Req,Request}", passes: [], returns: express.Request}
  - {names: "nest.{Res,Response}", passes: [], returns: express.Response}
  - {names: "@nestjs/axios.HttpService.{get,post,put,patch,delete,head}", sink: {ssrf: 0}, source: reply}

types:
  - {names: "nest.Parse{Int,Float,Bool,UUID,Enum}Pipe"}
