# Model-written phrases for the quickstart. Each has its Spanish, and its English for
# grades 11, 7 and 3. A sentence takes one phrase from each group.
who:
  - [La médica, The physician, The doctor, The doctor]
  - [El enfermero, The nurse, The nurse, The nurse]
  - [La profesora, The instructor, The teacher, The teacher]
  - [El agricultor, The farmer, The farmer, The farmer]
  - [Mi abuela, My grandmother, My grandma, My grandma]
  - [El alcalde, The mayor, The mayor, The mayor]
  - [Nuestra vecina, Our neighbor, Our neighbor, Our neighbor]
  - [El conductor, The motorist, The driver, The driver]
what:
  - [adquirió los medicamentos, purchased the medication, bought the medicine, got the pills]
  - [canceló la reunión, cancelled the conference, cancelled the meeting, called off the talk]
  - [inspeccionó el edificio, inspected the building, checked the building, checked the building]
  - [solicitó ayuda, requested assistance, asked for help, asked for help]
  - [reparó el vehículo, repaired the vehicle, repaired the car, fixed the car]
  - [distribuyó los alimentos, distributed the provisions, handed out the food, gave out the food]
  - [informó a los residentes, notified the residents, told the residents, told the people]
  - [permaneció en casa, remained indoors, stayed at home, stayed home]
when:
  - [el lunes, on Monday, on Monday, on Monday]
  - [el viernes, on Friday, on Friday, on Friday]
  - [de inmediato, immediately, right away, right away]
  - [al amanecer, at daybreak, at sunrise, at dawn]
  - [la semana pasada, last week, last week, last week]
why:
  - [se aproximaba una tormenta, a storm was approaching, a storm was coming, a storm was coming]
  - [la temperatura era muy elevada, the temperature was elevated, the weather was very hot, it was very hot]
  - [el río se había desbordado, the river had overflowed, the river had flooded, the river had flooded]
  - [los niños estaban enfermos, the children were unwell, the children were sick, the kids were sick]
  - [no había electricidad, there was no electricity, there was no power, there was no power]
  - [la carretera era peligrosa, the highway was hazardous, the road was dangerous, the road was not safe]
