- setting: daily_life
  environment:
    theme: Moving house
    description: A flat full of boxes, five weeks before the keys are handed over.
    entities: [Moving checklist, Removal quotes, Tenancy agreement, Meter readings]
    events_example:
      - The user adds the piano to the list for the removal firm.
      - The user looks up parking permits for the new street.
  user:
    description: A nurse on shifts, who does the household's paperwork on days off.
    goal: Move the family across town without a day off work or a week off the internet.
  material:
    project: the-move
    files: [moving checklist.docx, quotes.xlsx, inventory.xlsx, letter to landlord.docx]
    problems:
      - address change form rejects postcode
      - printer offline on wifi
      - washing machine transit bolts missing
      - scanned lease too large to attach
      - smart meter display not connecting
    topics: [getting a deposit back, packing a piano, school transfer rules, parking suspension permits, checking for damp]
    choices: [AnyVan vs Pickfords, Octopus vs Ovo, Plusnet vs Hyperoptic]
- setting: daily_life
  environment:
    theme: Two weeks in Japan
    description: A sofa, a laptop and a guidebook with too many bookmarks.
    entities: [Itinerary, Rail passes, Passports, Holiday budget]
    events_example:
      - The user moves Kanazawa to the second week of the itinerary.
      - The user checks how long the train to Takayama takes.
  user:
    description: A retired teacher who enjoys planning almost as much as going.
    goal: Plan an autumn trip for two that is easy on a bad knee.
  material:
    project: japan-trip
    files: [itinerary.docx, trip budget.xlsx, packing list.docx, phrases.docx]
    problems:
      - seat reservation site declines foreign card
      - esim activation code not working
      - offline map will not download
      - name on ticket missing middle name
      - spreadsheet yen conversion shows error
    topics: [autumn leaves in Kyoto, luggage forwarding, ryokan etiquette, step free stations in Tokyo, bringing medicines abroad]
    choices: [Airalo vs Ubigi, Finnair vs Lufthansa vs ANA, Suica vs Pasmo]
- setting: daily_life
  environment:
    theme: A new kitchen
    description: A terraced house whose cooker has just given up for good.
    entities: [Floor plan, Fitters' quotes, Savings, Paint samples]
    events_example:
      - The user measures the wall again and corrects the plan.
      - The user reads owners' complaints about an induction hob.
  user:
    description: A bus driver who is handy, thrifty and distrusts advertising.
    goal: Replace the kitchen for under six thousand, doing the easy parts alone.
  material:
    project: kitchen
    files: [kitchen costs.xlsx, order of work.docx, measurements.xlsx, questions for fitter.docx]
    problems:
      - induction hob trips the breaker
      - kitchen planner crashes when saving
      - cabinet doors will not line up
      - sink trap leaks at the joint
      - tile adhesive not setting
    topics: [oiling oak worktops, extractor ducting, wiring rules for kitchens, levelling a concrete floor, lighting under cupboards]
    choices: [Bosch vs Miele, Howdens vs Wren, Quartz vs Laminate]
- setting: daily_life
  environment:
    theme: Running the junior club
    description: A volunteer's spare room, with a bag of bibs drying on the radiator.
    entities: [Fixture list, Members' register, Kit order, Pitch booking]
    events_example:
      - The user swaps two Saturdays in the fixture list.
      - The user writes to parents about the tournament.
  user:
    description: A parent who became club secretary by missing a meeting, and has no spare time.
    goal: Organise the spring hockey tournament for twelve junior teams.
  material:
    project: spring-cup
    files: [fixtures.xlsx, letter to parents.docx, rota.xlsx, risk assessment.docx]
    problems:
      - group email lands in spam
      - shared sheet says access denied
      - calendar invite shows wrong hour
      - signup form stopped taking responses
      - certificates print cut off
    topics: [round robin scheduling, first aid cover for events, photo consent for children, finding local sponsors, warm up games for under tens]
    choices: [Spond vs Heja, SumUp vs Zettle, Grays vs Kookaburra]
