- setting: writing
  environment:
    theme: Thesis on urban heat
    description: A shared office in a geography department, three months before submission.
    entities: [Literature chapter, Reference library, Temperature maps, Supervisor's comments]
    events_example:
      - The user rewrites the opening paragraph of 'chapter2.tex'.
      - The user searches for 'street tree cooling meta-analysis'.
  user:
    description: A doctoral student who reads widely and finds it hard to stop.
    goal: Write the literature review on how street trees cool cities.
  material:
    project: heat-thesis
    files: [chapter2.tex, methods.tex, abstract.tex, figures.md]
    problems:
      - latex citation undefined after biber
      - table wider than page margin
      - zotero export drops accented names
      - figure floats to end of chapter
      - cross reference shows question marks
    topics: [street tree canopy cooling, land surface temperature, heat and mortality in cities, green roof performance, systematic review methods]
    choices: [Zotero vs Mendeley, Overleaf vs Typst, QGIS vs ArcGIS]
- setting: writing
  environment:
    theme: Grant for a food bank
    description: A charity's cramped office, with the funder's deadline on the wall.
    entities: [Application form, Budget sheet, Letters of support, Last year's report]
    events_example:
      - The user cuts the case for support down to 500 words.
      - The user checks the funder's rules on overheads.
  user:
    description: A part-time fundraiser who writes well and dreads spreadsheets.
    goal: Draft an application for two years' funding of a delivery van.
  material:
    project: van-grant
    files: [case for support.docx, budget.xlsx, outcomes.docx, trustees briefing.pptx]
    problems:
      - word page numbers restart after section break
      - excel sumif returns zero
      - tracked changes will not clear
      - pdf form loses typed answers
      - mail merge shows wrong date format
    topics: [rural food insecurity, theory of change, full cost recovery, measuring volunteer time, safeguarding for home visits]
    choices: [Beacon vs Donorfy, Mailchimp vs Brevo, Transit vs Vivaro]
- setting: writing
  environment:
    theme: Feature on night trains
    description: A freelancer's kitchen table, covered in timetables and interview notes.
    entities: [Article draft, Interview recordings, Fact-check list, Photo folder]
    events_example:
      - The user replays an interview and types out a quotation.
      - The user reads an operator's annual report.
  user:
    description: A freelance journalist, quick, sceptical and protective of his own voice.
    goal: Write a 3,000-word article on why sleeper trains are returning.
  material:
    project: sleepers
    files: [feature.md, interviews.md, pitch.docx, fact check.xlsx]
    problems:
      - audio file will not import for transcription
      - smart quotes turn into garbage when pasted
      - scanned timetable text not selectable
      - footnotes vanish converting markdown
      - photo captions missing after upload
    topics: [track access charges, sleeper carriage shortage, rail and air emissions, history of the Orient Express, cross border ticketing]
    choices: [Otter vs Trint, Scrivener vs Ulysses, Substack vs Ghost]
- setting: writing
  environment:
    theme: Heat pump manual
    description: A manufacturer's documentation team, with a prototype humming next door.
    entities: [Installation guide, Wiring diagrams, Glossary, Engineers' review notes]
    events_example:
      - The user renumbers the steps for bleeding the circuit.
      - The user compares a warning's wording with the standard.
  user:
    description: A technical writer who likes checklists and keeps a tidy timesheet.
    goal: Write the installer's guide for a new heat pump, ready for translation.
  material:
    project: pump-guide
    files: [installation.rst, safety.rst, fault codes.xlsx, quick start.docx]
    problems:
      - sphinx warning duplicate label
      - svg diagram blurry in exported pdf
      - numbered list restarts after image
      - translation memory ignores placeholders
      - table header not repeating across pages
    topics: [simplified technical english, refrigerant handling rules, weather compensation curves, safety signal words, writing for translation]
    choices: [Flare vs Paligo, Crowdin vs Weblate, Snagit vs Greenshot]
