# MyBatis and MyBatis-Plus. The front end writes each `${}` of a mapper as a call of `splice`.
version: 1

aliases:
  com.baomidou.mybatisplus.core.conditions.{query.{,Lambda}QueryWrapper,update.{,Lambda}UpdateWrapper,AbstractWrapper}: &wrapper com.baomidou.mybatisplus.Wrapper
  com.baomidou.mybatisplus.extension.conditions.{query.{,Lambda}QueryChainWrapper,update.{,Lambda}UpdateChainWrapper}: *wrapper
  com.baomidou.mybatisplus.mapper.EntityWrapper: *wrapper
  com.baomidou.mybatisplus.{extension,spring}.service.{IService,impl.ServiceImpl}: com.baomidou.mybatisplus.Service

calls:
  # A generated mapper has statements that nothing calls, so only what a client sends counts.
  - {names: org.apache.ibatis.MappedStatement.splice, sink: {sql-injection: 0}, only_remote: true, passes: []}
  # The engine does not tell fields apart at this depth, where a generated `Example` keeps columns beside values.
  - names: org.apache.ibatis.MappedStatement.spliceFromDeep
    sink: {sql-injection: 0}
    only_remote: true
    given: the part of the object that holds the input must be the part that is used
    seldom: true
    passes: []
  - {names: org.apache.ibatis.MappedStatement.select, source: database}
  - {names: "org.apache.ibatis.MappedStatement.{insert,update,delete}", passes: []}
  - names: org.apache.ibatis.jdbc.SQL.{SELECT,SELECT_DISTINCT,FROM,JOIN,INNER_JOIN,LEFT_OUTER_JOIN,RIGHT_OUTER_JOIN,WHERE,GROUP_BY,HAVING,ORDER_BY,LIMIT,OFFSET,INSERT_INTO,INTO_COLUMNS,INTO_VALUES,VALUES,UPDATE,SET,DELETE_FROM}
    sink: {sql-injection: "*"}
    passes: []
    returns: org.apache.ibatis.jdbc.SQL
  - {names: "org.apache.ibatis.jdbc.SqlRunner.{selectOne,selectAll,insert,update,delete,run}", sink: {sql-injection: 0}, passes: []}
  - {names: "org.apache.ibatis.session.SqlSession.select{One,List,Map,Cursor}", source: database}
  - {names: "com.github.pagehelper.{PageHelper,page.PageMethod}.orderBy", sink: {sql-injection: 0}, given: &old the library must be a version that does not check the ordering, passes: []}
  - {names: "com.github.pagehelper.{PageHelper,page.PageMethod}.startPage", sink: {sql-injection: 2}, given: *old, passes: []}

  - names:
      - *wrapper
      - com.baomidou.mybatisplus.{core.toolkit.Wrappers,Service}.{query,lambdaQuery,lambdaUpdate}
      - com.baomidou.mybatisplus.core.toolkit.Wrappers.{update,emptyWrapper}
    passes: []
    returns: *wrapper
  # A value is bound. A column and a piece of SQL are not, and a condition may stand before either.
  - names: &comparisons com.baomidou.mybatisplus.Wrapper.{eq,ne,gt,ge,lt,le,like,notLike,likeLeft,likeRight,notLikeLeft,notLikeRight,set}
    when: {2: [absent]}
    sink: {sql-injection: 0}
  - {names: *comparisons, when: {2: [given]}, unless: {0: [constant]}, sink: {sql-injection: 1}}
  - {names: &ranges "com.baomidou.mybatisplus.Wrapper.{between,notBetween}", when: {3: [absent]}, sink: {sql-injection: 0}}
  - {names: *ranges, when: {3: [given]}, sink: {sql-injection: 1}}
  - {names: "com.baomidou.mybatisplus.Wrapper.{in,notIn}", when: {2: [absent]}, sink: {sql-injection: 0}}
  - names: com.baomidou.mybatisplus.Wrapper.{last,first,inSql,notInSql,eqSql,gtSql,geSql,ltSql,leSql,isNull,isNotNull,groupBy,orderByAsc,orderByDesc,select}
    sink: {sql-injection: -1}
  - {names: "com.baomidou.mybatisplus.Wrapper.{groupBy,orderByAsc,orderByDesc,select}", when: {1: [given]}, sink: {sql-injection: 1..}}
  - {names: com.baomidou.mybatisplus.Wrapper.orderBy, sink: {sql-injection: 2..}}
  - {names: &templates "com.baomidou.mybatisplus.Wrapper.{apply,having,exists,notExists,setSql}", when: {1: [absent]}, sink: {sql-injection: 0}}
  - {names: *templates, when: {1: [given]}, sink: {sql-injection: 0}, text: &sql '[=<>(]|\w\s'}
  - {names: *templates, when: {1: [given]}, unless: {0: [constant]}, sink: {sql-injection: 1}, text: *sql}
  - {names: &nested "com.baomidou.mybatisplus.Wrapper.{and,or,not,nested,func}", when: {0: [given]}, callback: {function: -1, arguments: self}}
  - names: [*comparisons, *ranges, *templates, *nested, "com.baomidou.mybatisplus.Wrapper.{in,notIn,last,first,inSql,notInSql,eqSql,gtSql,geSql,ltSql,leSql,isNull,isNotNull,groupBy,orderBy,orderByAsc,orderByDesc,select,<any>}"]
    passes: []
    returns: *wrapper
  - names:
      - com.baomidou.mybatisplus.Wrapper.{list,one,oneOpt,page}
      - com.baomidou.mybatisplus.Service.{get{ById,One,Map,OptById},list{,ByIds,ByMap,Maps},page}
      - com.baomidou.mybatisplus.core.mapper.BaseMapper.select{ById,ByIds,BatchIds,ByMap,One,List,Maps,Objs,Page}
    source: database
  - {names: "com.baomidou.mybatisplus.core.metadata.OrderItem.{asc,desc,ascs,descs,setColumn}", sink: {sql-injection: "*"}, given: *old, passes: []}
  - names: com.baomidou.mybatisplus.core.toolkit.sql.SqlInjectionUtils.check
    guard: {mark: conditional, detail: [sql-injection], holds: if-false, note: looks only for some known attacks}
