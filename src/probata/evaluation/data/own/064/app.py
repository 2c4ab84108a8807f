from flask import Flask, jsonify, request
from lxml import etree

app = Flask(__name__)
STAFF = etree.parse("staff.xml")


@app.get("/desks")
def desks():
    team = request.args["team"]
    return jsonify(STAFF.xpath("//person[team=$team]/desk/text()", team=team))


@app.get("/phones")
def phones():
    team = request.args["team"]
    return jsonify(STAFF.xpath(f"//person[team='{team}']/phone/text()"))
