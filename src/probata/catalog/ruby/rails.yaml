# Rails' controllers and views, with Devise, Pundit and CanCanCan.
# The front end writes out the routes, the filters and the templates, and the defaults of the application's version.
version: 1

aliases:
  "{ActionController.API,ActionController.Metal,ApplicationController}": ActionController.Base
  "{ActionController.Base,ApplicationController}.helpers": ActionView.Helpers
  ViewComponent.Base: ActionView.Base

types:
  # What controllers and views both have.
  - {names: AbstractController.Base, transient: true}
  - {names: [ActionController.Base, ActionView.Helpers], extends: AbstractController.Base}
  - {names: ActionView.Base, extends: ActionView.Helpers}
  - {names: ActionDispatch.Request, extends: Rack.Request}
  # Parameters that give a client a role, and those that no list narrows.
  - {names: ActionController.Privileged, extends: ActionController.Parameters}
  - {names: ActionController.Unfiltered}

entries:
  - {id: rails}

guards:
  - {names: [Devise.authenticate, http_basic_authenticate_with, "authenticate_or_request_with_http_{basic,digest,token}", "doorkeeper_authorize!"], demands: login}
  - {names: [Devise.authorize, authorize_resource], demands: role}

identity:
  - {names: ["{,user_,admin_}{signed,logged}_in?", "authenticated?", Current.user, Current.session, Current.account, warden.user, pundit_user, doorkeeper_token, current_ability]}

attributes:
  - {names: AbstractController.Base.params, source: remote, type: ActionController.Parameters}
  - {names: AbstractController.Base.cookies, source: remote, type: ActionDispatch.Cookies}
  - {names: AbstractController.Base.request, type: ActionDispatch.Request}
  - {names: AbstractController.Base.logger, type: Logger}
  - {names: "AbstractController.Base.{helpers,view_context}", type: ActionView.Helpers}
  - {names: "ActionDispatch.Request.{parameters,query_parameters,request_parameters,path_parameters,raw_post,authorization}", source: remote}
  - {names: "ActionDispatch.Request.{original_url,original_fullpath}", source: remote, url_start: true}

calls:
  - {names: "ActionDispatch.Routing.{get,post,put,patch,delete,any}", route: {entry: rails, path: 0, handler: -1}}
  - {names: [ActionDispatch.Routing.url_for, "AbstractController.Base.polymorphic_{path,url}"], passes: []}
  - {names: "ActionDispatch.Cookies.{signed,encrypted}", passes: []}
  # Rack keeps only the last part of an upload's name.
  - {names: "*.original_filename", passes: [self], effect: {removes: '[/]', note: keeps only the last part of the path}}

  - {names: "*.require", op: get}
  - {names: "*.permit", op: pick}
  - {names: "*.{permit,expect}", op: itself, returns: ActionController.Parameters}
  - {names: "*.{permit,expect}", when: {"*": ["~^(is_)?(admin|administrator|superuser|staff)$|^roles?(_ids?)?$"]}, returns: ActionController.Privileged}
  - {names: "*.{permit!,to_unsafe_h,to_unsafe_hash}", op: itself, returns: ActionController.Unfiltered}
  - {names: "*.permit!", becomes: ActionController.Unfiltered}
  - {names: "ActionController.Unfiltered.{[],require,fetch}", op: get, returns: ActionController.Unfiltered}
  - {names: ActionController.Unfiltered.slice, passes: [self], returns: ActionController.Parameters}

  - names: ActionController.Base.redirect_to
    unless: {allow_other_host: [false], 0: &routes [ActionController.Parameters, ActionController.Privileged]}
    because: Rails refuses an address on another host
    sink: {open-redirect: 0}
    shape: body
    passes: []
  - {names: "ActionController.Base.{redirect_to,redirect_back,redirect_back_or_to,head,send_data,respond_with,fresh_when,stale?,url_from}", passes: []}
  - {names: ActionController.Base.send_file, sink: {path-traversal: 0}, passes: []}
  - {names: &renders "AbstractController.Base.{render,render_to_string}", sink: {template-injection: inline, path-traversal: file}, passes: []}
  - {names: *renders, sink: {path-traversal: 0|template|partial|action}, shape: body, only_remote: true, given: another template must show what this user may not see, seldom: true}
  - {names: *renders, only: {content_type: [absent]}, sink: {xss: text}, shape: body}
  - {names: *renders, when: {content_type: ["~(?i)html|svg"]}, sink: {xss: plain|body|text}, shape: body}
  - {names: AbstractController.Base.url_for, when: {0: [absent, ActionController.Parameters]}, passes: [host]}
  - {names: AbstractController.Base.url_for, op: body, operands: [0]}

  - names: "ActionController.Base.skip_before_{action,filter}"
    when: {0..: [verify_authenticity_token]}
    flag: csrf-disabled
    given: &cookie a request that only a cookie vouches for must get there
  - {names: ActionController.Base.skip_forgery_protection, flag: csrf-disabled, given: *cookie}

  # Markup. What is marked as safe is judged where it is marked.
  - {names: "*.html_safe", sink: {xss: self}, passes: []}
  - {names: ["{ActionView.Helpers,*}.{raw,safe_concat}", ActiveSupport.SafeBuffer], sink: {xss: 0}, shape: body, passes: []}
  - {names: ActionView.Helpers.<print>, sink: {xss: 0}, shape: body, passes: []}
  - {names: ActionView.Helpers.<link>, unless: {0: *routes}, sink: {xss: 0}, shape: body, before: '<a href="', only_remote: true, passes: []}
  - {names: ActionView.Helpers.<address>, op: last, effect: &escaped {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}}
  - {names: ActionView.Helpers.<unescaped>, op: last}
  - {names: "*.<filtered>", op: last, effect: {mark: conditional, note: runs a template that may escape it or leave it out}}
  - {names: "ActionView.Helpers.{<print text>,<escaped>}", passes: []}
  - names: ["ActionView.Helpers.{<escape>,<html escape>}", "{ActionView.Helpers,*}.{h,html_escape}"]
    op: escape-markup
    operands: [0]
    effect: *escaped
  - {names: "{ActionView.Helpers,ERB.Util}.{html_escape_once,escape_once}", op: escape-markup, operands: [0], effect: {escapes: '[<>"'']', spelled: entities, note: escapes it for HTML}}
  - {names: &script "{ActionView.Helpers,*}.{j,escape_javascript}", op: changed, operands: [0], effect: {escapes: '[\\''"`$\n\r]', spelled: backslashed, note: escapes it for a script's string}}
  - {names: *script, effect: {mark: excludes, detail: [</], note: escapes it for a script's string}}
  - {names: "{ActionView.Helpers,ERB.Util}.json_escape", op: same, operands: [0], effect: {escapes: '[<>&]', spelled: codes, note: writes it as JSON that holds no markup}}
  - {names: "ActionView.Helpers.{u,url_encode}", op: changed, operands: [0], effect: {admits: '[\w.~-]', spelled: percent, note: percent-encodes it}}
  - {names: &cleaners "{ActionView.Helpers,*}.{sanitize,simple_format,highlight}", op: part, operands: [0]}
  - names: *cleaners
    unless: {sanitize: [false], tags: [script, iframe, object, embed], attributes: ["~^on"]}
    effect: {mark: purified, note: takes out the markup that can run script}
  - {names: "ActionView.Helpers.{simple_format,highlight}", only: {sanitize|2.sanitize: [false]}, sink: {xss: 0}, shape: body}
  - {names: "{ActionView.Helpers,*}.strip_tags", op: changed, operands: [0], effect: {escapes: '[<>]', spelled: entities, note: takes out tags but leaves quotes}}
  # A translation whose key ends in `html` has its values escaped.
  - {names: "AbstractController.Base.{t,translate}", only: {0: ["~[._]html$"]}, passes: []}
  - {names: ["AbstractController.Base.{t,translate}", "I18n.{t,translate}"], passes: ["**"]}
  - {names: "ActionView.Helpers.{content_tag,tag}", sink: {xss: 0}, shape: body, only_remote: true, text: ^$}
  # These escape all that they are given.
  - names:
      - ActionView.Helpers.{content_tag,tag,link_to,link_to_if,link_to_unless,button_to,mail_to,image_tag,safe_join,concat,capture,content_for,to_sentence}
      - ActionView.Helpers.{form_with,form_for,form_tag,label_tag,submit_tag,button_tag,select_tag,check_box_tag,radio_button_tag,text_area_tag}
      - ActionView.Helpers.{text,hidden,password,email,number,search,url,file,date}_field{,_tag}
      - ActionView.Helpers.{options_for_select,options_from_collection_for_select,truncate,paginate,will_paginate,dom_id,dom_class}
      - ActionView.Helpers.{l,localize,time_ago_in_words,distance_of_time_in_words,time_tag,number_with_delimiter,number_to_human_size}
    passes: []
  - {names: ActionView.Helpers.pluralize, passes: ["*"]}
  - {names: ["Rails.cache.{read,fetch,write,delete,exist?}", "I18n.{l,localize}"], passes: []}
