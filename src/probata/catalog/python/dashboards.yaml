# Gradio and Streamlit, whose widgets are filled in by a visitor.
version: 1

aliases:
  streamlit.sidebar: streamlit

entries:
  - {id: gradio, rest: remote, mapped_elsewhere: true}

attributes:
  - {names: streamlit.query_params, source: remote}

calls:
  - {names: "gradio.{Interface,ChatInterface}", route: {entry: gradio, handler: 0|fn}}
  - names: "*.{click,submit,change,upload,select,then}"
    imports: gradio
    route: {entry: gradio, handler: 0|fn}
  - {names: "streamlit.{text_input,text_area,chat_input,file_uploader}", source: remote}
  - names: streamlit.{markdown,write}
    when: {unsafe_allow_html: [true]}
    sink: {xss: 0|body}
    given: someone other than its author must be shown the text
