from flask import Flask, jsonify, request
from pymongo import MongoClient

app = Flask(__name__)
db = MongoClient().lockers


@app.post("/parcels/collect")
def collect_parcel():
    body = request.get_json()
    parcel = db.parcels.find_one({"pickup_code": str(body["code"])})
    return jsonify(door=parcel["door"] if parcel else None)


@app.post("/keys/collect")
def collect_key():
    body = request.get_json()
    key = db.keys.find_one({"pickup_code": body["code"]})
    return jsonify(door=key["door"] if key else None)
