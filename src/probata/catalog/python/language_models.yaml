# Clients of language models: OpenAI's, Anthropic's, LiteLLM, Ollama and LangChain. Whoever writes a part of the
# prompt can choose the answer.
version: 1

aliases:
  "openai.{AsyncOpenAI,AzureOpenAI,AsyncAzureOpenAI,Client}": openai.OpenAI
  "anthropic.{AsyncAnthropic,AnthropicBedrock,AnthropicVertex}": anthropic.Anthropic
  ollama.AsyncClient: ollama.Client
  "langchain{,_openai,_community.chat_models,.chat_models}.{ChatOpenAI,AzureChatOpenAI}": langchain.Model
  "{langchain_anthropic.ChatAnthropic,langchain_ollama.ChatOllama,langchain_openai.OpenAI}": langchain.Model
  "{langchain.llms.OpenAI,langchain.chains.LLMChain,langchain.chat_models.init_chat_model}": langchain.Model

attributes:
  - {names: ["openai.OpenAI.{chat,completions,responses}", openai.Resource.completions], type: openai.Resource}
  - {names: anthropic.Anthropic.messages, type: anthropic.Messages}
  - {names: "openai.Answer.{choices,message,delta}", type: openai.Answer}

calls:
  - {names: [openai.OpenAI, anthropic.Anthropic], sink: {ssrf: base_url}, passes: []}
  - {names: ollama.Client, sink: {ssrf: 0|host}, passes: []}
  - {names: langchain.Model, passes: []}
  - names:
      - openai.{Resource,chat.completions,completions,responses}.create
      - openai.{ChatCompletion,Completion}.{create,acreate}
      - anthropic.Messages.create
      - litellm.{completion,acompletion,text_completion}
      - ollama{,.Client}.{chat,generate}
      - langchain.Model.{invoke,ainvoke,predict,apredict,run,arun,stream,astream}
    source: reply
    returns: openai.Answer
  - {names: ["openai.Answer.[]", openai.Answer.<each>], passes: [self], returns: self}
