# Connections to a host by name: sockets, FTP, mail and Telnet.
version: 1

calls:
  - names: ["socket.{create_connection,socket.connect,socket.connect_ex}"]
    sink: {ssrf: 0|address}
    passes: []
  - {names: socket.create_connection, returns: socket.socket}
  - names:
      - asyncio.open_connection
      - ftplib.{FTP,FTP_TLS}{,.connect}
      - smtplib.{SMTP,SMTP_SSL}{,.connect}
      - imaplib.{IMAP4,IMAP4_SSL}
      - poplib.{POP3,POP3_SSL}
      - telnetlib.Telnet{,.open}
    sink: {ssrf: 0|host}
    passes: []
