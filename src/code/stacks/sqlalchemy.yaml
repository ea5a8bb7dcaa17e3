name: SQLAlchemy and SQLModel
languages: [Python]
finds: [tables]
packages: [sqlalchemy, sqlmodel, flask-sqlalchemy, flask_sqlalchemy]
rules:
  - base: "sqlalchemy|sqlmodel|flask_sqlalchemy.**"
    if: "{$self:own('__tablename__'):text}"
    table: "{$self.__table_args__.schema:text}.{$self.__tablename__} | {$self.__tablename__}"
  - base: sqlmodel.**.SQLModel
    if: "{$self:own('table')}"
    unless: "{$self:own('__tablename__')}"
    table: "{$target:name:lower}"
  - base: flask_sqlalchemy.**.Model
    unless: ["{$self:own('__abstract__')}", "{$self.__tablename__}", "{@table}"]
    table: "{$target:name:snake}"
  - call: "sqlalchemy|sqlmodel|flask_sqlalchemy.**.Table"
    table: "{schema}.{0} | {0}"
  - call: "**.select|insert|update|delete|query|get|join|outerjoin|select_from|add|add_all|merge|bulk_save_objects|get_or_404"
    query: "{$all:models}"
examples:
  - |
    endpoint GET /lamps
    endpoint POST /bulbs
    table lamps
    table bulb
    table lamp_tags
    queries GET /lamps -> lamps
    queries POST /bulbs -> bulb
    -- main.py --
    import sqlalchemy as sa
    from fastapi import FastAPI
    from sqlalchemy.orm import declarative_base
    from sqlmodel import SQLModel
    Base = declarative_base()
    tags = sa.Table("lamp_tags", Base.metadata)
    class Lamp(Base):
        __tablename__ = "lamps"
    class NewBulb(SQLModel): ...
    class Bulb(NewBulb, table=True): ...
    class Repository:
        def __init__(self, model): self.model = model
        def all(self): return sa.select(self.model)
    app = FastAPI()
    @app.get("/lamps")
    def lamps(): return Repository(Lamp).all()
    @app.post("/bulbs")
    def add(session): session.add(Bulb())
