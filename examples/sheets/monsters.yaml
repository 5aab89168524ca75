Goblin: { hp: 60, attack: 14, defense: 1, speed: 12 }
Wolf: { hp: 75, attack: 19, defense: 2, speed: 16 }
Ogre: { hp: 130, attack: 22, defense: 3, speed: 5 }
