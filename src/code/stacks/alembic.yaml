name: Alembic
languages: [Python]
finds: [tables]
packages: [alembic]
is_fallback: true
rules:
  - call: alembic.op.create_table
    migrate: {create: "{schema}.{0} | {0}"}
  - call: alembic.op.drop_table
    migrate: {drop: "{schema}.{0} | {0|table_name}"}
  - call: alembic.op.rename_table
    migrate: {drop: "{0}", create: "{1}"}
examples:
  - |
    table lights
    -- versions/001_start.py --
    from alembic import op
    def upgrade():
        op.create_table("lamps")
        op.rename_table("lamps", "lights")
    def downgrade():
        op.drop_table("lights")
