name: FastAPI Users
languages: [Python]
packages: [fastapi-users, fastapi_users]
rules:
  - call: fastapi_users.**.get_auth_router
    router: ""
    route: {method: POST, path: [login, logout], code: library}
  - call: fastapi_users.**.get_register_router
    router: ""
    route: {method: POST, path: register, code: library}
  - call: fastapi_users.**.get_reset_password_router
    router: ""
    route: {method: POST, path: [forgot-password, reset-password], code: library}
  - call: fastapi_users.**.get_verify_router
    router: ""
    route: {method: POST, path: [request-verify-token, verify], code: library}
  - call: fastapi_users.**.get_oauth_router|get_oauth_associate_router
    router: ""
    route: {method: GET, path: [authorize, callback], code: library}
  - call: fastapi_users.**.get_users_router
    router: ""
    route:
      - {method: [GET, PATCH], path: me, code: library}
      - {method: [GET, PATCH, DELETE], path: ":id", code: library}
  - base: "fastapi_users*.**.SQLAlchemyBaseUserTable*"
    unless: &named "{$self.__tablename__:text}"
    table: user
    alias: &class "{$target:name}"
  - base: "fastapi_users*.**.SQLAlchemyBaseOAuthAccountTable*"
    unless: *named
    table: oauth_account
    alias: *class
  - base: "fastapi_users*.**.SQLAlchemyBaseAccessTokenTable*"
    unless: *named
    table: accesstoken
    alias: *class
examples:
  - |
    endpoint POST /keys/login
    endpoint POST /keys/logout
    table user
    table grants
    -- main.py --
    from fastapi import FastAPI
    from fastapi_users import FastAPIUsers, db
    from sqlalchemy.orm import DeclarativeBase
    class Base(DeclarativeBase): ...
    class Keeper(db.SQLAlchemyBaseUserTableUUID, Base): ...
    class Grant(db.SQLAlchemyBaseOAuthAccountTableUUID, Base):
        __tablename__ = "grants"
    keepers = FastAPIUsers[Keeper, int](manager, [backend])
    app = FastAPI()
    app.include_router(keepers.get_auth_router(backend), prefix="/keys")
