extends: recommended

defaults:
  protect: [test/**]
  # The stand-ins answer no probe, and remember no conversation.
  probe: false
  continue_conversation: false

workflows:
  default:
    stages:
      - id: coder
        cli: claude
        fallback_tools: [codex]
        checks: [node test/all.js]
        on_reject: { max_rounds: 3 }
      - id: review
        cli: gemini
        role: reviewer
        access: read-only
        checks: [{ type: verdict }]
