from flask import Flask, request, session

app = Flask(__name__)


@app.post("/workspace")
def choose_workspace():
    session["account_id"] = request.form["account"]
    return "", 204


@app.post("/appearance")
def choose_appearance():
    session["theme"] = "dark" if request.form["theme"] == "dark" else "light"
    return "", 204
