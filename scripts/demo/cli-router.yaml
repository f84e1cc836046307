defaults:
  track_changes: true
  remember_limits: true

tools:
  stand-in-planner: { command: [stand-in, planner, '{prompt}'] }
  stand-in-limited: { command: [stand-in, out-of-quota, '{prompt}'], model: first-choice }
  stand-in-coder: { command: [stand-in, coder, '{prompt}'] }
  stand-in-reviewer: { command: [stand-in, reviewer, '{prompt}'] }

workflows:
  default:
    stages:
      - id: planner
        tool: stand-in-planner
        output_file: PLAN.md
      - id: coder
        tool: stand-in-limited
        fallback_tools: [stand-in-coder]
        input_template: Carry out the plan in {plan_path}.
        checks: [node test.js]
        on_reject: { max_rounds: 3 }
      - id: review
        tool: stand-in-reviewer
        role: reviewer
        checks: [{ type: verdict }]
