# GraphQL servers: Graphene, Strawberry and Ariadne. A client chooses the arguments of a resolver.
version: 1

aliases:
  "graphene.types{,.scalars}": graphene
  "{strawberry,strawberry.types}.Info": graphql.Info
  "{graphene.ResolveInfo,graphql.GraphQLResolveInfo}": graphql.Info
  "ariadne.{QueryType,MutationType,SubscriptionType,InterfaceType}": ariadne.ObjectType

types:
  - names: graphene.{Int,BigInt,Float,Decimal,Boolean,Date,DateTime,Time,UUID}
    narrow: true
  - {names: graphql.Info, injected: true}

attributes:
  # It is the framework's request, whichever that is.
  - {names: graphql.Info.context, type: graphql.Context}
  - names: graphql.Context.{args,form,json,cookies,headers,GET,POST,COOKIES,META,FILES}
    source: remote

entries:
  - {id: graphene, takes: [graphql.Info], signature: [info], imports: graphene, rest: remote, validated: true, declared_in_class: true}
  - id: graphene-static
    takes: &parent-and-info [graphql.Parent, graphql.Info]
    signature: ["*", info]
    imports: graphene
    rest: remote
    validated: true
    declared_in_class: true
  - {id: ariadne, takes: *parent-and-info, signature: ["*", info], imports: ariadne, rest: remote, validated: true}
  - {id: strawberry, rest: remote, validated: true, supplies: [self, info, root, parent]}

calls:
  - names: strawberry.{field,mutation,subscription}
    route: {entry: strawberry, handler: 0|resolver}
  - names: ariadne.ObjectType.{field,source,set_field}
    route: {entry: ariadne, handler: 1|resolver}
