"""A fault as a bug report in Markdown, for a maintainer who has only their server."""

import re
import shlex
from collections.abc import Iterator, Sequence
from functools import cached_property

from conformance.core.clients.profiles import labels
from conformance.core.mirror_reply import MIRROR_CUE
from conformance.core.records.exchange import Request
from conformance.core.records.results import Finding, Report, Result, Sent
from conformance.core.records.terms import Mode
from conformance.core.text import one_line
from conformance.reports import markdown, reproduction
from conformance.reports.advice import known_about, known_about_fault
from conformance.reports.card import Card
from conformance.reports.compact import COMPARING_RULES
from conformance.reports.faults import Fault, example_rank
from conformance.reports.headlines import details, headline, sender_of
from conformance.reports.models import MODEL_ZIP, needs_company, takes_a_folder
from conformance.reports.text import log_beside, names_a_reply, rerun_line, script_behind, who_gets_by
from conformance.rules import RULES
from conformance.rules.errors import FAILED_REQUEST_RULES, fails_before_the_model
from conformance.servers.script import (
    MODEL_FILE,
    MODEL_FOLDER,
    PROJECTOR_FILE,
    without_projector,
)

MAX_ANSWER, MAX_NAMED = 2500, 3
_IMAGE_PART = re.compile(r'"type": ?"(image|image_url|input_image)"')
_NEED_THE_SUITE = ("gateway.", "client.", "snapshot.", "stored.", "http.keep-alive")
_TRIPWIRE = "The model looks for a phrase in its prompt, and its answer says what it found."
_MIRROR = (
    f"`{MIRROR_CUE}` in the request makes the model answer with its own prompt: "
    "one URL-escaped word and a checksum for each token."
)
_DIFF = " Above, `-` is what the chat template renders, and `+` is what the model got."


def _expectation_of(finding: Finding) -> str:
    rule = RULES.get(finding.rule)
    return f"**Expected** ({markdown.code(finding.rule)}, a `{finding.level}`): {rule.summary if rule else ''}".strip()


class BugReport:
    def __init__(self, card: Card, result: Result, fault: Fault | None = None) -> None:
        """With a `fault`, it is about the case that shows it in the smallest request, which need not be `result`."""
        self._card, self._run, self._fault = card, card.report, fault
        if fault:
            self.result, self.finding = _smallest_case(fault, card.report)
        else:
            self.result, self.finding = result, (result.musts or result.findings)[0]
        # A headline can rest on the case's name, so the fault's own is taken only for the agent in it.
        is_an_agents = fault and sender_of(fault.example[1], fault.example[0])
        self.title = fault.headline if fault and is_an_agents else headline(self.finding, self.result)
        self._sent = _sent_for(card.report, self.result, self.finding)
        self._follows_up = bool(self._sent and reproduction.ids_taken_over(self._sent))
        self._needs_no_script = fails_before_the_model(self.finding) or self.finding.rule == "error.accepted"
        self._requests = _requests_in(self._sent, self.finding)

    @property
    def files(self) -> dict[str, str]:
        """The bodies that are too long for the text."""
        return {name: each.body for each in self._requests if (name := reproduction.body_file(each))}

    @cached_property
    def model_files(self) -> list[str]:
        """Names the files of the scripted model that the `sh` block needs."""
        if not self._is_plain_http or self._run.target.mode is not Mode.SCRIPTED:
            return []
        if takes_a_folder(self._run):
            return [MODEL_ZIP]
        if not self._run.server_script and self._needs_no_script:
            return []
        has_image = any(_IMAGE_PART.search(each.body) for each in self._requests)
        sees = PROJECTOR_FILE in self._run.server_script or not self._run.server_script
        return [MODEL_FILE, PROJECTOR_FILE] if has_image and sees else [MODEL_FILE]

    @cached_property
    def _is_plain_http(self) -> bool:
        """Says whether curl can show the fault. Otherwise the report runs the case itself."""
        run = self._run
        if _needs_the_suite(self.result, self.finding, self._sent):
            return False
        return bool(reproduction.start_lines(run.server_script)) or not (run.serve or run.target.is_gateway)

    def text(self, fetch: Sequence[str] = (), has_model: bool = True, has_files: bool = True) -> str:
        """`fetch` are shell lines that get its files. Without the model, the `sh` block makes it."""
        paragraphs = [
            *self._what_happens(),
            *self._how_to_see_it(bool(fetch), has_model),
            markdown.block(self._shell(fetch, has_model, has_files), "sh"),
            *self._background(),
        ]
        return "\n\n".join(paragraphs) + "\n"

    def _what_happens(self) -> Iterator[str]:
        result, finding, sent = self.result, self.finding, self._sent
        yield f"### {markdown.inline(self._card.title)}: {markdown.sentence(self.title)}"
        if self._run.is_captured:
            yield "A real client's exchange, seen by llm-conformance's proxy. Its text, names and numbers are masked."
        yield from ("**Seen:**", markdown.block(details(finding), "text"))
        if finding.rule == "prompt.tripwire":
            yield _TRIPWIRE
        elif sent and MIRROR_CUE in sent.request.body and not self._needs_no_script:
            yield _MIRROR + _DIFF * finding.rule.startswith("prompt.")
        elif script := script_behind(result, finding):
            yield from ("The model is scripted to write:", markdown.block(script, "text"))
        shown = sent and (sent.smallest or sent)
        if shown and shown.answer and len(shown.answer) <= MAX_ANSWER:
            if finding.rule not in FAILED_REQUEST_RULES or (sent and shown.answer != sent.answer):
                yield from (
                    f"The whole answer, under HTTP {shown.status}:",
                    markdown.block(shown.answer.rstrip(), "text"),
                )
        elif finding.excerpt:
            yield f"The answer, from byte {finding.excerpt.offset}:"
            yield markdown.block((finding.excerpt.marked or finding.excerpt.before).rstrip(), "text")
        if logged := log_beside(result, finding):
            yield from (
                "The server's log, during the case:",
                markdown.block("\n".join(logged), "text"),
            )
        fault = self._fault
        if fault and (others := fault.forms_besides(finding)):
            yield f"**Also seen:** {markdown.sentence(others)}."
        yield _expectation_of(finding)
        if broken := sorted({*fault.breaks, *fault.releases}) if fault else finding.broken:
            where = (
                "" if set(broken) == set(finding.broken) else ", in this case or one that is grouped with it"
            )
            cases = [each for each, _ in fault.seen.values()] if fault else [result]
            yield f"**Breaks:** {labels(broken)}{where}{who_gets_by(broken, cases)}."

    def _how_to_see_it(self, fetches: bool, has_model: bool) -> Iterator[str]:
        run, lead = self._run, "**To reproduce,** run this"
        if not self._is_plain_http:
            why = (
                "curl cannot set this case up"
                if self._requests
                else "These results lack a request of the case"
            )
            yield f"{lead} with llm-conformance installed. {why}."
            if self._requests and not self.files:
                yield from ("The request is:", markdown.block(self._requests[-1].body, "json"))
            return
        needed = [*self.files, *(self.model_files if has_model else ())]
        place = (
            " in an empty folder"
            if fetches or not needed
            else f" in the folder with {' and '.join(map(markdown.code, needed))}"
        )
        own = "set `SERVER_URL` to its address, without `/v1`"
        if run.server_script:
            words = [f"{lead}{place}. It starts the server from `PATH`, and ends it again."]
            if self._needs_no_script:
                words.append(
                    f"It needs no model of ours if you have a server running: {own}, and name its model in the request."
                )
                words += ["Its chat template may matter."] if self.finding.rule != "error.accepted" else []
        else:
            model = f" on {markdown.code(MODEL_FILE)}" if self.model_files else ""
            words = [f"{lead}{place}. Start the server{model} first, and {own}."]
        if self.model_files and not self._needs_no_script:
            words.append(
                "The model is a tiny real one, whose weights make it answer this request in one way."
            )
        if self.model_files and not has_model:
            words.append("llm-conformance writes the model, unless it is there already.")
        if len(self._requests) > 1:
            words.append("Compare the two answers.")
        if self._follows_up:
            words.append("The second request has ids from the first answer.")
        if run.is_captured:
            words.append(
                "The masked request has not been sent; `conformance doctor` finds a small one that fails."
            )
        yield " ".join(words)

    def _shell(self, fetch: Sequence[str], has_model: bool, has_files: bool) -> str:
        run = self._run
        if not self._is_plain_http:
            return rerun_line(run, self.result)
        script = (
            run.server_script if PROJECTOR_FILE in self.model_files else without_projector(run.server_script)
        )
        start = [*self._model_lines(has_model), *reproduction.start_lines(script)]
        origin = one_line(
            shlex.quote(reproduction.origin_in(script) or reproduction.origin_of(self._requests[0].url))
        )
        if script and not self._needs_no_script:
            lines = [f"url={origin}", *start]
        elif script:
            lines = [f"url=${{SERVER_URL:-{origin}}}", 'if [ -z "$SERVER_URL" ]; then', *start, "fi"]
        else:
            lines = [f"url=${{SERVER_URL:-{origin}}}", *start]
        limit = reproduction.MAX_QUOTED if has_files else None
        if self._sent and self._follows_up:
            lines += reproduction.follow_up_lines(self._sent, run.api_key_env)
        else:
            lines += reproduction.request_lines(self._requests, run.api_key_env, limit)
        if script and self.finding.rule == "server.alive":
            lines.append("sleep 1; tail server.log")
        # In a subshell, the lines can be pasted into a terminal without ending it.
        return "\n".join(["(", *fetch, *lines, ")"])

    def _model_lines(self, has_model: bool) -> Iterator[str]:
        names = self.model_files
        if names and not has_model:
            dialect = shlex.quote(self._run.target.dialect or "")
            command = self._run.model_command or f"conformance model --dialect={dialect} -o {MODEL_FILE}"
            made = MODEL_FOLDER if MODEL_ZIP in names else MODEL_FILE
            yield one_line(f"[ -e {made} ] || {command} --case {shlex.quote(self.result.id)} || exit")
        elif MODEL_ZIP in names:
            yield f"python3 -m zipfile -e {MODEL_ZIP} . || exit"

    def _background(self) -> Iterator[str]:
        result, fault, target = self.result, self._fault, self._run.target
        known = known_about_fault(fault, target) if fault else known_about(result, self.finding, target)
        yield from (f"**Known:** {markdown.sentence(each)}" for each in known.sentences)
        if not self._run.is_captured:
            cut = (
                " Its request was cut down to what shows the fault."
                if self._sent and self._sent.smallest
                else ""
            )
            others = _other_cases(fault, result) if fault else ""
            purpose = f": {markdown.sentence(result.purpose)}" if result.purpose else "."
            yield f"Found by llm-conformance, in its case {markdown.code(result.id)}{purpose}{cut}{others}"
            if self._is_plain_http:
                yield f"The suite runs it again with {markdown.code(rerun_line(self._run, result))}."
        facts = (
            f"{name} {markdown.inline(value)}"
            for name, value in self._card.facts.items()
            if value != "not recorded"
        )
        yield f"Run: {'; '.join(facts)}."


def _other_cases(fault: Fault, shown: Result) -> str:
    """One key can hold faults that a maintainer would tell apart, so this does not call them the same."""
    names = list(dict.fromkeys(each.case for each, _ in fault.seen.values() if each.case != shown.case))
    more = f", and {len(names) - MAX_NAMED} more" if len(names) > MAX_NAMED else ""
    return (
        f" The suite groups it with {', '.join(map(markdown.code, names[:MAX_NAMED]))}{more}."
        if names
        else ""
    )


def _sent_for(run: Report, result: Result, finding: Finding) -> Sent | None:
    return run.requests.get(result.id, {}).get(finding.step)


def _requests_in(sent: Sent | None, finding: Finding) -> list[Request]:
    if sent is None:
        return []
    if finding.rule in COMPARING_RULES:
        return [sent.compared_with, sent.request] if sent.compared_with else []
    return [(sent.smallest or sent).request]


def _needs_the_suite(result: Result, finding: Finding, sent: Sent | None) -> bool:
    requests = _requests_in(sent, finding)
    is_stored = finding.step > 0 and any(map(names_a_reply, requests))
    is_stored &= not (sent and len(requests) == 1 and reproduction.ids_taken_over(sent))
    return not requests or is_stored or finding.rule.startswith(_NEED_THE_SUITE) or needs_company(result)


def _smallest_case(fault: Fault, run: Report) -> tuple[Result, Finding]:
    """Only a case with the example's own symptom fits the fault's headline, and an agent speaks only its own API."""
    api, symptom = fault.example[0].api, fault.example[1].symptom
    names_an_agent = sender_of(fault.example[1], fault.example[0]) is not None

    def rank(pair: tuple[Result, Finding]) -> tuple[object, ...]:
        sent = _sent_for(run, *pair)
        size = sum(len(each.body) for each in _requests_in(sent, pair[1]))
        return _needs_the_suite(*pair, sent), size, example_rank(*pair)

    # Each tripwire has words of its own for a loss, so there the headline shows whether it is the same.
    told = headline(fault.example[1])
    alike = (
        (result, each)
        for result, each in fault.seen.values()
        if each.symptom == symptom or (each.rule == "prompt.tripwire" and headline(each) == told)
    )
    return min((pair for pair in alike if pair[0].api == api or not names_an_agent), key=rank)
