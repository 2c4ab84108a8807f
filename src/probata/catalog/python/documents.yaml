# Libraries that fetch a document to convert or read it: WeasyPrint, pdfkit, imgkit and feedparser.
version: 1

calls:
  - {names: "weasyprint.{HTML,CSS}", sink: {ssrf: 0|guess|url, path-traversal: filename}, passes: []}
  - {names: "{pdfkit,imgkit}.from_url", sink: {ssrf: 0|url, path-traversal: 1|output_path}, passes: []}
  - {names: "{pdfkit,imgkit}.from_file", sink: {path-traversal: 0|input|filename}, passes: []}
  - {names: "{pdfkit,imgkit}.from_{file,string}", sink: {path-traversal: 1|output_path}, passes: []}

  # Its argument is an address, a path or the feed itself, whichever it looks like.
  - names: feedparser.parse
    unless: {0: [io.StringIO]}
    sink: {ssrf: 0|url_file_stream_or_string}
  - {names: feedparser.parse, source: reply}
