# Reports each command to Proactive. Needs bash 4.4. In ~/.bashrc: eval "$(proactive hook bash)"
__proactive_pipe=@ADDRESS@

__proactive_report() {
  local status=$1 ending="$2 $3" entry
  entry=$(HISTTIMEFORMAT='' builtin history 1)
  # A repeated command may add nothing to the history, and neither does a hidden one. Only the
  # repeat ends with the same last argument as the entry did.
  if [[ $entry != "${__proactive_entry-}" ]]; then
    __proactive_entry=$entry __proactive_ending=$ending
  fi
  if [[ -n ${__proactive_began-} && -p $__proactive_pipe && $ending == "${__proactive_ending-}" ]]; then
    entry=${entry#*[0-9][ *] }
    # Opened for reading too, a pipe never waits for a reader.
    (printf '1\037%s\037%s\037%s\037%s\0' "$status" "$((SECONDS - __proactive_began))" "$PWD" \
      "${entry:0:900}" 1<>"$__proactive_pipe" &) 2>/dev/null
  fi
  __proactive_began=
  return "$status"
}

if [[ $- == *i* && ${PROMPT_COMMAND[*]-} != *__proactive_report* ]]; then
  # Expands to nothing as a command starts, and leaves the DEBUG trap to others.
  PS0='${__proactive_pipe:__proactive_began=SECONDS:0}'${PS0-}
  PROMPT_COMMAND='__proactive_report "$?" "${#PIPESTATUS[@]}" "$_"'$'\n'${PROMPT_COMMAND-}
fi
