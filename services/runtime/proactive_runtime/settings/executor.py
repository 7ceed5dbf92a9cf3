"""What accepted work may touch."""

from proactive_runtime.settings.section import Section, UserPath


class ExecutorSettings(Section):
    folders: tuple[UserPath, ...] = ()
    """The folders that file and git tools may use."""
