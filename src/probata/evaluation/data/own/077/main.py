import secrets

from fastapi import FastAPI, Response

app = FastAPI()


@app.post("/kiosk/session")
def kiosk_session(response: Response):
    response.set_cookie("kiosk_session", secrets.token_urlsafe(), secure=False, httponly=True)
    return {"started": True}


@app.post("/office/session")
def office_session(response: Response):
    response.set_cookie("office_session", secrets.token_urlsafe(), secure=True, httponly=True)
    return {"started": True}
