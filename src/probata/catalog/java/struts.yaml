# Struts 1 and 2. The front end writes each action of their XML files as calls of `Configured`.
version: 1

aliases:
  org.apache.struts.actions.{Dispatch,MappingDispatch,LookupDispatch}Action: org.apache.struts.action.Action

types:
  - {names: org.apache.struts.action.ActionForm, source: remote}

entries:
  - {id: struts, rest: remote, validated: true}
  - id: struts-1
    takes: [org.apache.struts.action.ActionMapping, org.apache.struts.action.ActionForm, javax.servlet.http.HttpServletRequest, javax.servlet.http.HttpServletResponse]
    methods: [execute]
    bases: [org.apache.struts.action.Action]

calls:
  - {names: org.apache.struts2.Configured, route: {entry: struts, path: 0}}
  - {names: org.apache.struts2.Configured.validated, op: same, effect: {mark: conditional, note: "stands for the action's validation, which is not read"}}
  - {names: org.apache.struts2.Configured.show, render: {dialect: jvm, name: 0, context: [1], request: javax.servlet.jsp.Request}, passes: []}
  - {names: org.apache.struts2.Configured.redirect, sink: {open-redirect: 0}, given: the action must choose this result for the input, passes: []}
  - {names: org.apache.struts2.Configured.constant, only: {0: [~^struts\.devMode$], 1: ["true"]}, flag: debug-pages}
  - {names: org.apache.struts2.ServletActionContext.getRequest, returns: javax.servlet.http.HttpServletRequest}
  - {names: org.apache.struts2.ServletActionContext.getResponse, returns: javax.servlet.http.HttpServletResponse}
  - {names: "{com.opensymphony.xwork2,org.apache.struts2}.ActionContext.getContext", returns: com.opensymphony.xwork2.ActionContext}
  - {names: com.opensymphony.xwork2.ActionContext.getParameters, source: remote}
  - names: "{com.opensymphony.xwork2,org.apache.struts2}.util.{ValueStack.{findValue,findString,setValue},TextParseUtil.translateVariables}"
    sink: {code-injection: 0}
    passes: []

  - {names: org.apache.struts.Configured.map, route: {entry: struts-1, path: 0, handler: 1}}
  - {names: org.apache.struts.action.ActionRedirect, sink: {open-redirect: 0}, passes: []}
  - {names: org.apache.struts.action.ActionForward, only: {1: [true]}, sink: {open-redirect: 0}, passes: []}
