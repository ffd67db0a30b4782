"""The types of event that the API defines."""

# The events of each subject. `reasoning` is Open Responses' name for `reasoning_text`.
_STAGES = {
    "created queued in_progress completed incomplete failed": "",
    "output_item content_part reasoning_summary_part": "added done",
    "output_text refusal reasoning reasoning_text reasoning_summary_text audio audio.transcript": "delta done",
    "function_call_arguments custom_tool_call_input mcp_call_arguments code_interpreter_call_code": "delta done",
    "shell_call_command": "added delta done",
    "shell_call_output_content": "delta done",
    "output_text.annotation": "added",
    "file_search_call web_search_call": "in_progress searching completed",
    "code_interpreter_call": "in_progress interpreting completed",
    "image_generation_call": "in_progress generating partial_image completed",
    "mcp_call mcp_list_tools": "in_progress completed failed",
}

EVENT_TYPES = frozenset(
    {
        f"response.{subject}.{stage}".rstrip(".")
        for subjects, stages in _STAGES.items()
        for subject in subjects.split()
        for stage in stages.split(" ")
    }
    | {"error", "keepalive"}
)
