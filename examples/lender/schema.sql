create table tools (id serial primary key, name text not null);
create table loans (id serial primary key, tool_id integer references tools, due date not null);
