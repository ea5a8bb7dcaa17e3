# The frameworks that are known only by name. An app that depends on one has a blind spot.
---
id: aspnet
name: ASP.NET
languages: [C#]
finds: [endpoints]
packages: [microsoft.net.sdk.web, microsoft.aspnet.mvc, microsoft.aspnet.webapi]
---
id: blazor
name: Blazor
languages: [C#]
finds: [screens]
packages: [microsoft.net.sdk.blazorwebassembly]
---
id: maui
name: .NET MAUI
languages: [C#]
finds: [screens]
packages: [usemaui, xamarin.forms]
---
id: entity-framework
name: Entity Framework
languages: [C#]
finds: [tables]
packages: [microsoft.entityframeworkcore, npgsql.entityframeworkcore, entityframework]
---
id: phoenix
name: Phoenix
languages: [Elixir]
finds: [endpoints]
packages: [phoenix]
---
id: ecto
name: Ecto
languages: [Elixir]
finds: [tables]
packages: [ecto_sql]
---
id: flutter
name: Flutter
languages: [Dart]
finds: [screens]
packages: [flutter]
---
id: graphql
name: A GraphQL server
languages: [TypeScript, Python, Go, Java, Ruby, PHP, Rust]
finds: [endpoints]
packages: ["@apollo/server", "apollo-server*", graphql-yoga, "@nestjs/graphql", type-graphql, "@pothos/core", mercurius, express-graphql, graphene, graphene-django, strawberry-graphql, ariadne, github.com/99designs/gqlgen, github.com/graph-gophers/graphql-go, spring-boot-starter-graphql, com.netflix.graphql.dgs, graphiql-rails, nuwave/lighthouse, async-graphql]
---
id: grpc
name: gRPC or Connect
languages: [TypeScript, Go, Java, Rust]
finds: [endpoints]
packages: [connectrpc.com/connect, github.com/twitchtv/twirp, "@connectrpc/connect-node", "grpc-spring-boot-starter", grpc-server-spring-boot-starter, tonic-build]
---
id: thymeleaf
name: Thymeleaf
languages: [Java, Kotlin]
finds: [screens]
packages: [spring-boot-starter-thymeleaf]
---
id: slim
name: Slim
languages: [PHP]
finds: [endpoints]
packages: [slim/slim]
---
id: cakephp
name: CakePHP
languages: [PHP]
finds: [endpoints]
packages: [cakephp/cakephp]
---
id: yii
name: Yii
languages: [PHP]
finds: [endpoints]
packages: [yiisoft/yii2]
---
id: sinatra
name: Sinatra
languages: [Ruby]
finds: [endpoints]
packages: [sinatra]
---
id: grape
name: Grape
languages: [Ruby]
finds: [endpoints]
packages: [grape]
---
id: micronaut
name: Micronaut
languages: [Java, Kotlin]
finds: [endpoints]
packages: ["micronaut-http-server*", io.micronaut.application]
---
id: vapor
name: Vapor
languages: [Swift]
finds: [endpoints]
packages: ["//github.com/vapor/vapor"]
---
id: litestar
name: Litestar
languages: [Python]
finds: [endpoints]
packages: [litestar]
---
id: sanic
name: Sanic
languages: [Python]
finds: [endpoints]
packages: [sanic]
---
id: sails
name: Sails
languages: [TypeScript]
finds: [endpoints]
packages: [sails]
---
id: feathers
name: Feathers
languages: [TypeScript]
finds: [endpoints]
packages: ["@feathersjs/feathers"]
---
id: ts-rest
name: ts-rest
languages: [TypeScript]
finds: [endpoints]
packages: ["@ts-rest/core"]
---
id: loopback
name: LoopBack
languages: [TypeScript]
finds: [endpoints]
packages: ["@loopback/rest"]
---
id: payload
name: Payload
languages: [TypeScript]
finds: [endpoints]
packages: [payload]
---
id: strapi
name: Strapi
languages: [TypeScript]
finds: [endpoints]
packages: ["@strapi/strapi"]
---
id: convex
name: Convex
languages: [TypeScript]
finds: [endpoints]
packages: [convex]
---
id: firebase
name: Firebase
languages: [TypeScript, Java, Kotlin, Dart]
finds: [tables]
packages: [firebase-functions, "@angular/fire", "@react-native-firebase/firestore", "@google-cloud/firestore", reactfire, vuefire, "firebase-firestore*", firebasefirestore, cloud_firestore]
---
id: astro
name: Astro
languages: [TypeScript]
finds: [screens]
packages: [astro]
---
id: solid
name: Solid
languages: [TypeScript]
finds: [screens]
packages: ["@solidjs/router", "@solidjs/start"]
---
id: qwik
name: Qwik
languages: [TypeScript]
finds: [screens]
packages: ["@builder.io/qwik-city"]
---
id: ember
name: Ember
languages: [TypeScript]
finds: [screens]
packages: [ember-source]
---
id: gatsby
name: Gatsby
languages: [TypeScript]
finds: [screens]
packages: [gatsby]
---
id: warp
name: warp
languages: [Rust]
finds: [endpoints]
packages: [warp]
---
id: salvo
name: Salvo
languages: [Rust]
finds: [endpoints]
packages: [salvo]
---
id: beego
name: Beego
languages: [Go]
finds: [endpoints]
packages: [github.com/beego/beego, github.com/astaxie/beego]
---
id: goframe
name: GoFrame
languages: [Go]
finds: [endpoints]
packages: [github.com/gogf/gf]
---
id: go-zero
name: go-zero
languages: [Go]
finds: [endpoints]
packages: [github.com/zeromicro/go-zero]
---
id: javalin
name: Javalin
languages: [Java, Kotlin]
finds: [endpoints]
packages: [io.javalin]
---
id: exposed
name: Exposed
languages: [Kotlin]
finds: [tables]
packages: [exposed-core]
