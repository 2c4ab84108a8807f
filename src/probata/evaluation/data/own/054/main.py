from typing import Annotated

from fastapi import Depends, FastAPI
from pydantic import BaseModel
from sqlalchemy import create_engine, text
from sqlalchemy.orm import Session

app = FastAPI()
engine = create_engine("sqlite:///orchard.db")


class Search(BaseModel):
    variety: str
    row: int


def open_session():
    with Session(engine) as session:
        yield session


Database = Annotated[Session, Depends(open_session)]


@app.post("/trees/by-row")
def by_row(search: Search, db: Database):
    found = db.execute(text(f"SELECT id FROM trees WHERE line = {search.row}"))
    return found.scalars().all()


@app.post("/trees/by-variety")
def by_variety(search: Search, db: Database):
    found = db.execute(text(f"SELECT id FROM trees WHERE variety = '{search.variety}'"))
    return found.scalars().all()
