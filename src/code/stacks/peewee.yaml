name: Peewee and Tortoise
languages: [Python]
finds: [tables]
packages: [peewee, playhouse, tortoise, tortoise-orm]
rules:
  # A class that only names the database is a base for the others.
  - base: "peewee|playhouse|tortoise.**.Model"
    unless: ["{$self:own('Meta'):own('abstract')}", "{$target:name~base:has('base')}"]
    table: "{$self:own('Meta').table_name|$self:own('Meta').db_table|$self:own('Meta').table|$target:name:lower}"
  - call: "peewee|playhouse.**.join"
    query: "{0:models}"
rewrites:
  base: [['^Base\w*$|^\w*Base(Model)?$', base]]
examples:
  - |
    endpoint GET /lamps
    table desklamp
    table bulbs
    queries GET /lamps -> desklamp
    -- app.py --
    from flask import Flask
    from peewee import *
    class BaseModel(Model):
        class Meta:
            database = db
    class DeskLamp(BaseModel): ...
    class Bulb(BaseModel):
        class Meta:
            table_name = "bulbs"
    app = Flask(__name__)
    @app.get("/lamps")
    def lamps(): return DeskLamp.select()
