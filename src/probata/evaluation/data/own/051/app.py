from flask import Flask, request, send_file

from gallery.lookup import cover_path, poster_path

app = Flask(__name__)


@app.get("/covers")
def cover():
    return send_file(cover_path(request.args["name"]))


@app.get("/posters")
def poster():
    return send_file(poster_path(request.args["name"]))
