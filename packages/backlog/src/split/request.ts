/** What the planner is asked. `routes` are the names that a task may give as its `cli`. */
export function splitRequest(goal: string, routes: readonly string[]): string {
  const routing =
    routes.length > 1
      ? `- Only where you see a reason, add a nested item "- cli: NAME" to choose the agent for a task. The names are: ${routes.join(', ')}.\n`
      : '';
  return `Split this goal into tasks for coding agents. Read the project as you need, and change nothing.

## The goal

${goal}

## The tasks

Each task is given to an agent that sees no other task's detail and cannot ask you anything. It lands as one commit, if the project's checks pass.

- Make each task small enough for one sitting, and complete: it changes files, brings its own tests, and leaves the checks passing. No task only investigates, verifies or commits.
- Under each, say which files it concerns, and how to tell that it is done.
- Number them T001, T002 and so on, in the order in which to do them.
- If a task needs another's work, add a nested item "- depends_on: T001, T002". If it needs none, add "- depends_on: none", and it may run at the same time as others.
${routing}
## Your answer

Answer with the task file alone, in Markdown and with no code fence around it, in this form:

# A title for the goal

What every task needs to know.

- [ ] T001 A title that suits a commit
  - What to do, and how to tell that it is done.
  - depends_on: none
- [ ] T002 Another title
  - What to do.
  - depends_on: T001`;
}

export function secondRequest(first: string, answer: string, problem: string): string {
  return `${first}

## Your last answer

It could not be used: ${problem}

Give the whole task file again, put right. This is what you answered:

${answer}`;
}
