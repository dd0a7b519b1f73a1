typedef float Amount;
