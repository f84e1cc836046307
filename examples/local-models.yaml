# Local models as hand-written commands. All three use an Ollama server that has the model:
#   ollama pull qwen2.5-coder
tools:
  ollama:
    command: [ollama, run, '{model}', --nowordwrap]
    model: qwen2.5-coder
    stdin: prompt
    timeout_seconds: 900

  # Needs the plugin: llm install llm-ollama
  llm:
    command: [llm, prompt, --model, '{model}', --no-log]
    model: qwen2.5-coder
    stdin: prompt
    timeout_seconds: 900

  # The only one of the three that edits files. These flags stop it from committing them.
  aider:
    command: >-
      aider --model ollama_chat/{model} --message-file {prompt_file} --yes-always
      --no-auto-commits --no-dirty-commits --no-gitignore
      --no-pretty --no-stream --no-check-update --no-show-model-warnings
    model: qwen2.5-coder
    environment: { OLLAMA_API_BASE: 'http://127.0.0.1:11434' }
    stdin: closed
    timeout_seconds: 1800

workflows:
  default:
    stages:
      - id: planner
        cli: ollama
        input_template: 'Write a short, numbered plan for this request: {user_prompt}'
        output_file: PLAN.md
      - { id: coder, cli: aider, input_template: "Carry out this plan:\n\n{previous_output}" }
      - { id: summary, cli: llm, input_template: "Summarise this work:\n\n{all_stage_outputs}" }
