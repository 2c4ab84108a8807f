# Flask-SocketIO and python-socketio. A client chooses the arguments of an event.
version: 1

aliases:
  socketio.AsyncServer: socketio.Server

entries:
  - {id: flask-socketio, rest: remote}
  - {id: socketio, takes: [socketio.SessionId], rest: remote}

calls:
  - {names: flask_socketio.SocketIO, passes: []}
  - {names: "flask_socketio.SocketIO.{on,on_event}", route: {entry: flask-socketio, handler: 1|handler}}
  - {names: flask_socketio.SocketIO.event, route: {entry: flask-socketio, handler: 0}}
  - {names: socketio.Server.on, route: {entry: socketio, handler: 1|handler}}
  - {names: socketio.Server.event, route: {entry: socketio, handler: 0}}
