# Formats that can name the classes to make, and those that cannot.
version: 1

calls:
  - {names: "java.{io.ObjectInputStream,beans.XMLDecoder}", passes: [0]}
  - {names: ["java.io.ObjectInputStream.read{Object,Unshared}", java.beans.XMLDecoder.readObject], only: {self: [java.io.OpenObjectStream, java.beans.XMLDecoder]}, sink: {unsafe-deserialization: self}}
  - {names: java.io.ObjectInputStream, returns: java.io.OpenObjectStream}
  - {names: "java.io.ObjectInputStream.read{Object,Unshared}", passes: [self]}
  - {names: java.io.ObjectInputStream.setObjectInputFilter, becomes: java.io.ObjectInputStream}
  - {names: "java.io.ObjectOutputStream.writeObject", passes: [0], fills: self}
  - {names: "org.{apache.commons.lang3,springframework.util}.SerializationUtils.deserialize", sink: {unsafe-deserialization: 0}}
  - {names: "com.caucho.hessian.io.Hessian{,2}Input", sink: {unsafe-deserialization: 0}}
  - names: com.thoughtworks.xstream.XStream.fromXML
    sink: {unsafe-deserialization: 0}
    given: &old the library must be a version, or be set up, to make any class that a document names
  - {names: org.yaml.snakeyaml.Yaml, when: {0: [org.yaml.snakeyaml.constructor.SafeConstructor]}, returns: org.yaml.snakeyaml.SafeYaml}
  - {names: "org.yaml.snakeyaml.Yaml.load{,All,As}", sink: {unsafe-deserialization: 0}, given: *old}
  - {names: org.yaml.snakeyaml.SafeYaml.load, passes: [0]}

  - names:
      - com.fasterxml.jackson.databind.ObjectMapper.{readValue,readTree,convertValue,writeValueAsString}
      - com.google.gson.{Gson.{fromJson,toJson},JsonParser.parseString}
      - com.alibaba.{fastjson,fastjson2}.{JSON,JSONObject}.{parse,parseObject,parseArray,toJSONString}
      - org.json.{JSONObject,JSONArray}
    passes: [0]
  - {names: "*.{asText,getAsString,textValue,getAsJsonObject,getJSONObject,getString,optString}", passes: [self]}

types:
  - {names: java.io.OpenObjectStream, extends: java.io.ObjectInputStream}
  - names: org.yaml.snakeyaml.constructor.SafeConstructor
