# A workflow that costs nothing: its tool is a stand-in that prints its prompt back.
tools:
  echo:
    command: [node, -e, 'process.stdin.pipe(process.stdout)']
    stdin: prompt

workflows:
  default:
    cli: echo
    stages:
      - { id: planner, input_template: 'Plan: {user_prompt}' }
      - { id: coder, input_template: 'Carry out: {previous_output}' }
