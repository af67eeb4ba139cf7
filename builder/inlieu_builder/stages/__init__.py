"""The steps from source records to a bundle's sections."""
