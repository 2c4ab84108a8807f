from flask import Flask, request
from werkzeug.utils import secure_filename as plain_name

app = Flask(__name__)


@app.post("/avatars")
def avatar():
    upload = request.files["picture"]
    if upload.filename.endswith(".png"):
        upload.save("/srv/avatars/" + plain_name(upload.filename))
    return "", 204


@app.post("/banners")
def banner():
    upload = request.files["picture"]
    if upload.filename.endswith(".png"):
        upload.save("/srv/banners/" + upload.filename.replace("../", ""))
    return "", 204
