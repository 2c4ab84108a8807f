# WordPress: the database, escaping and sanitising, redirects, HTTP and the REST API.
version: 1

attributes:
  - {names: builtins.$wpdb, type: builtins.wpdb}

calls:
  - names: [builtins.wpdb.query, "{builtins.wpdb,*}.get_{results,row,var,col}", builtins.dbdelta]
    sink: {sql-injection: 0|query}
    dialect: mysql
    passes: []
  # It binds the values, and gives back whatever was written into the statement itself.
  - {names: builtins.wpdb.prepare, passes: [0]}
  - {names: builtins.wpdb.esc_like, passes: [0]}
  - {names: "builtins.wpdb.{insert,update,replace,delete}", passes: []}
  - {names: [builtins.esc_sql, builtins.wpdb._real_escape, builtins.wp_slash], passes: [0], effect: {escapes: '[''"\\]', spelled: backslashed, note: escapes its quotes}}
  - {names: builtins.sanitize_sql_orderby, op: changed, effect: {mark: safe, detail: [sql-injection], note: admits only a list of columns}}

  - {names: "builtins.{wp_unslash,stripslashes_deep}", op: itself, effect: {mark: decoded, detail: ["\\'"]}}
  - {names: "builtins.{__,_x,_n,wp_parse_args,trailingslashit,untrailingslashit,wp_normalize_path,wpautop}", op: itself}
  - {names: builtins.apply_filters, passes: [1]}
  # Only `esc_textarea` escapes the `&` of a reference that the input wrote, such as `&#39;`.
  - {names: builtins.esc_textarea, op: escape-markup, effect: {escapes: '[&<>"'']', spelled: entities, note: escapes it for HTML}}
  - {names: "builtins.esc_{html,attr,xml,html__,attr__,html_x,attr_x,url}", op: escape-markup, effect: {escapes: '[<>"'']', spelled: entities, note: escapes it for HTML}}
  # In a handler, a `&#92;` that `esc_js` leaves is a backslash, which undoes the one before a quote.
  - {names: builtins.esc_js, op: escape-markup, effect: {escapes: '[''\\]', spelled: backslashed, note: escapes it for a script's string}}
  - {names: builtins.esc_js, effect: {escapes: '[<>"]', spelled: entities, note: escapes it for a script's string}}
  - {names: &addresses "builtins.{esc_url,esc_url_raw,sanitize_url}", op: changed, effect: {mark: harmless-scheme, note: admits only harmless schemes}}
  - {names: *addresses, effect: {removes: '[\s"<>\\^`{}]', note: admits only harmless schemes}}
  - {names: &kses "builtins.wp_kses{,_post,_data}", op: part}
  - names: *kses
    unless: {1.script: [given]}
    effect: {mark: purified, note: takes out the markup that can run script}
  - names: builtins.{sanitize_text_field,sanitize_textarea_field,sanitize_user,wp_strip_all_tags,wc_clean}
    op: changed
    effect: {removes: '[<]', note: takes out tags but leaves quotes}
  - names: builtins.sanitize_{key,html_class}
    op: changed
    effect: &slug {admits: '[\w-]', note: keeps only letters and digits and hyphens}
  - {names: "builtins.sanitize_title{,_with_dashes}", op: changed, effect: {<<: *slug, admits: '[\w%-]'}}
  - {names: builtins.sanitize_hex_color, op: changed, effect: {<<: *slug, admits: '[\w#\n]'}}
  - {names: builtins.sanitize_file_name, op: changed, effect: {admits: '[\w.@^-]', note: keeps only a plain file name}}
  - {names: builtins.sanitize_email, op: changed, effect: {admits: '[\w!#$%&''*+./=?@^`{|}~-]', note: keeps the characters of an e-mail address}}
  - {names: "builtins.{absint,wp_parse_id_list,wp_validate_boolean,rest_sanitize_boolean,number_format_i18n}", passes: [0], effect: {mark: safe, note: turns it into a value that holds no free text}}
  - {names: builtins.map_deep, callback: {function: 1, arguments: 0}}
  - names:
      - builtins.{checked,selected,disabled,wp_create_nonce,wp_nonce_field,wp_nonce_url,wp_verify_nonce,current_user_can,date_i18n,human_time_diff}
      - builtins.get_{option,site_option,transient,post,posts,post_meta,user_meta,term_meta,term,term_by,userdata,user_by,permalink,the_title,edit_post_link,post_type,post_type_object}
    passes: []

  - {names: "builtins.{_e,wp_die}", sink: {xss: 0}, shape: body, passes: []}
  - {names: "builtins.{wp_die,wp_send_json,wp_send_json_success,wp_send_json_error}", exits: true}
  - {names: builtins.wp_redirect, sink: {open-redirect: 0|location}, passes: []}
  - names: builtins.{admin_url,network_admin_url,self_admin_url,home_url,site_url,wp_validate_redirect}
    op: changed
    effect: {mark: safe, detail: [open-redirect, ssrf], note: keeps it on the site's own host}
  # The last argument is the address, and those before it go after its `?`.
  - {names: builtins.add_query_arg, when: {2: [given]}, passes: [2]}
  - {names: "builtins.{add,remove}_query_arg", passes: [1]}
  - {names: "builtins.wp_remote_{get,post,head,request}", sink: {ssrf: 0|url}, source: reply}
  - {names: "builtins.wp_safe_remote_{get,post,head,request}", source: reply}
  - {names: "builtins.wp_{,safe_}remote_{get,post,head,request}", only: {1.sslverify: [false]}, flag: unverified-tls}
  - {names: builtins.wp_remote_retrieve_body, op: itself}
  - {names: "builtins.wp_remote_retrieve_response_code", passes: []}
  - {names: builtins.maybe_unserialize, sink: {unsafe-deserialization: 0}, passes: [0]}
  - {names: "builtins.{load_template,locate_template}", sink: {file-inclusion: 0}, passes: []}
  - {names: builtins.wp_delete_file, sink: {path-traversal: 0}, passes: []}
  - {names: "builtins.WP_REST_Request.{get_param,get_params,get_json_params,get_query_params,get_body_params,get_body,get_header,[]}", source: remote}
  - {names: "*.get_{param,params,json_params,query_params,body_params}", source: remote}
  - {names: builtins.get_query_var, source: remote}
