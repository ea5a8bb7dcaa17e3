name: Mongoose
languages: [TypeScript]
finds: [tables]
packages: [mongoose]
rules:
  - call: mongoose.**.Schema
    set: {collection: "{1.collection}"}
  - call: mongoose.**.model
    if: "{1}"
    table: "{2:text|1.@collection|0:plural:lower}"
    alias: "{0}"
  - call: mongoose.**.model
    set: {table: "{0}"}
  - annotation: "@nestjs/mongoose.Schema"
    unless: "{0:keys:has('_id')}"
    table: "{0.collection|$target:name:plural:lower}"
  - type: mongoose.Model
    set: {table: "{0:models}"}
examples:
  - |
    endpoint GET /lamps
    table desklamps
    table spares
    queries GET /lamps -> desklamps
    -- app.js --
    const mongoose = require("mongoose");
    const Lamp = mongoose.model("DeskLamp", new mongoose.Schema({}));
    const Bulb = mongoose.model("Bulb", new mongoose.Schema({}, { collection: "spares" }));
    require("express")().get("/lamps", () => Lamp.find());
