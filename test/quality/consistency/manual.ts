/** A model-written manual. `printer` has two renderings; everything else varies only in ways that are no fault. */
const MANUAL = [
  ['Connect the printer to the computer.', 'Verbinden Sie den Drucker mit dem Computer.'],
  ['The printer needs a cable.', 'Der Drucker braucht ein Kabel.'],
  ['Do not open the printer.', 'Öffnen Sie das Gerät nicht.'],
  ['Both printers have a tray.', 'Beide Drucker haben ein Fach.'],
  ['The cables are in the box.', 'Die Kabel sind in der Schachtel.'],
  ['Check the end of the cable.', 'Prüfen Sie das Ende des Kabels.'],
  ['The paper is in the tray.', 'Das Papier ist im Fach.'],
  ['Close the paper tray.', 'Schließen Sie das Papierfach.'],
  ['The trays are empty.', 'Die Fächer sind leer.'],
  ['NEVER FOLD THE PAPER.', 'FALTEN SIE NIE DAS PAPIER.'],
  ['Restart the computer.', 'Starten Sie den Computer neu.'],
];

export const source = MANUAL.map(([line]) => line);
export const translation = MANUAL.map(([, line]) => line);
export const corrected = translation.with(2, 'Öffnen Sie den Drucker nicht.');
export const asFile = (lines: string[]) => `${lines.join('\n')}\n`;
