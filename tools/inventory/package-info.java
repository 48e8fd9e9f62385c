//SOURCES ColumnDefault.java
//SOURCES Inventory.java
//SOURCES Kind.java
//SOURCES MemoryTables.java
//SOURCES ModuleText.java
//SOURCES StoredObject.java

/** The names and texts of a database's tables, views, routines and triggers. */
@NullMarked
package elekto.tools.inventory;

import org.jspecify.annotations.NullMarked;
