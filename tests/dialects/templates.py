"""Chat templates in made-up formats, each with the text that its model would write for one call."""

ARGUMENTS = {"city": "Bern", "days": [1, False], "fee": None}
FRAME = """
{%- if tools %}<|turn|>system\n{{ tools | tojson }}<|over|>{% endif %}
{%- for message in messages %}
{{- '<|turn|>' + message.role + '\\n' }}
{%- if message.role == 'assistant' %}THOUGHT{% endif %}
{{- message.content or '' }}
{%- for each in message.tool_calls or [] %}{% set call = each.function %}CALL{% endfor %}
{{- '<|over|>' }}
{%- endfor %}
{%- if add_generation_prompt %}{{ '<|turn|>assistant\\n' }}OPENS{% endif %}"""
JSON_CALL = "<|use|>{{ call.name }}<|with|>{{ call.arguments | tojson }}<|used|>"
JSON = '{"city": "Bern", "days": [1, false], "fee": null}'
FORMATS = {
    "json": (JSON_CALL, f"<|use|>plan<|with|>{JSON}<|used|>"),
    "arguments as text": ("{{ '<|use|>' + call.name + ' ' + call.arguments }}", f"<|use|>plan {JSON}"),
    "compact, numbered": (
        "<|use|>{{ loop.index }}:{{ call.name }}{{ call.arguments | tojson(separators=(',', ':')) }}",
        '<|use|>1:plan{"city":"Bern","days":[1,false],"fee":null}',
    ),
    "a list with ids": (
        "{{ '[CALLS][' if loop.first else '; ' }}{{ each.id }}={{ call.name }} {{ call.arguments | tojson }}"
        "{{ ']' if loop.last }}",
        f"[CALLS][call00001=plan {JSON}]",
    ),
    "tags, printed as Python": (
        "<use {{ call.name }}>{% for k, v in call.arguments.items() %}<{{ k }}>{{ v }}</{{ k }}>{% endfor %}</use>",
        "<use plan><city>Bern</city><days>[1, false]</days><fee>null</fee></use>",
    ),
    "typed tags": (
        "<|use|>{{ call.name }}{% for k, v in call.arguments.items() %}"
        "{{ ' text ' + k + '<' + v if v is string else ' json ' + k + '<' + v | tojson }}>{% endfor %}<|used|>",
        "<|use|>plan text city<Bern> json days<[1, false]> json fee<null><|used|>",
    ),
    "python": (
        "<|use|>{{ call.name }}({% for k, v in call.arguments.items() %}"
        "{{ k }}={{ v | tojson if v is iterable else v }}{{ ', ' if not loop.last }}{% endfor %})",
        '<|use|>plan(city="Bern", days=[1, false], fee=None)',
    ),
    "a syntax of its own": (
        "{% macro put(v) %}{% if v is string %}«{{ v }}»{% elif v is mapping %}({% for k in v %}{{ k }}={{ put(v[k]) }}"
        "{{ ';' if not loop.last }}{% endfor %}){% elif v is iterable %}#({% for x in v %}{{ put(x) }}"
        "{{ '|' if not loop.last }}{% endfor %}){% else %}{{ v | tojson }}{% endif %}{% endmacro %}"
        "<|use|>{{ call.name }} {{ put(call.arguments) }}",
        "<|use|>plan (city=«Bern»;days=#(1|false);fee=null)",
    ),
    "changes its lists": (
        "{% set _ = tools.append(tools.pop(0)) %}" + JSON_CALL,
        f"<|use|>plan<|with|>{JSON}<|used|>",
    ),
}


def template(call=JSON_CALL, thought="", opens=""):
    return FRAME.replace("CALL{%", call + "{%").replace("THOUGHT", thought).replace("OPENS", opens)


def saved(folder, *parts, **named):
    (folder / "made-up.jinja").write_text(template(*parts, **named), encoding="utf-8")
    return folder / "made-up.jinja"
