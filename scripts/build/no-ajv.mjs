/** Stands in for the MCP SDK's validator, which only checks the answers to questions that we never ask. */
export class AjvJsonSchemaValidator {}
